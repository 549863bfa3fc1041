"""Back and reload can send a form again after its author has signed out."""

import pytest

from tests.apps.helpers import PASSWORD


def send(client, page, to=None, **fields):
    token = client.hidden_fields(page)["csrfmiddlewaretoken"]
    return client.post(to or page, {"csrfmiddlewaretoken": token} | fields)


@pytest.fixture
def client(cast, browser):
    client = browser(enforce_csrf_checks=True, HTTP_ORIGIN="http://localhost")
    send(client, "/sign-in/", username="officer", password=PASSWORD)
    return client


@pytest.fixture
def reload(client, file):
    path = f"/events/{file().pk}/redact/"
    form = client.hidden_fields(path) | {"phrases": "Ngata"}
    return lambda: client.post(path, form, follow=True).text


def test_the_form_is_dropped(client, reload):
    send(client, "/report/", to="/sign-out/")
    page = reload()
    assert "Ngata" not in page
    assert "nothing was sent" in page


def test_it_is_not_offered_to_the_next_person_who_signs_in(client, reload):
    send(client, "/report/", to="/sign-out/")
    send(client, "/sign-in/", username="manager", password=PASSWORD)
    assert "Ngata" not in reload()


def test_a_session_that_only_timed_out_keeps_the_form(client, reload):
    client.session.delete()
    assert "Ngata" in reload()
