"""After a time-out, only its author can have a form carried across a sign-in."""

import pytest

from pse_reporting.accounts.models import Site
from pse_reporting.events.models import Note
from tests.apps.helpers import PASSWORD
from tests.apps.pages import form_with, forms_on, press

TEXT = "A private thought"


@pytest.fixture
def computer(browser, cast):
    return browser(enforce_csrf_checks=True, HTTP_ORIGIN="http://localhost")


def sign_in(computer, username):
    press(computer, "Sign in", computer.get("/sign-in/"), username=username, password=PASSWORD)


def time_out(computer):
    session = computer.session
    session["active"] -= 16 * 60
    session.save()


def carry_on_as(computer, username, page, password=PASSWORD):
    credentials = {"resume-username": username, "resume-password": password}
    return press(computer, "Sign in and carry on", page, **credentials)


@pytest.fixture
def send_left_note(computer, file):
    """Sends the note that the officer was typing when the session timed out."""
    sign_in(computer, "officer")
    (form,) = forms_on(computer.get(f"/events/{file().pk}/note/"))
    time_out(computer)
    return lambda: form.send(computer, text=TEXT)


def test_its_author_signs_in_and_it_is_saved(computer, send_left_note):
    carry_on_as(computer, "officer", send_left_note())
    assert Note.objects.get().text == TEXT


def test_someone_else_who_signs_in_on_the_page_cannot_send_it(computer, send_left_note):
    answer = carry_on_as(computer, "manager", send_left_note())
    assert not Note.objects.exists()
    page = computer.text(answer.url)
    assert "so nothing was sent" in page
    assert TEXT not in page


def test_a_wrong_password_first_does_not_make_it_theirs(computer, send_left_note):
    asked_again = carry_on_as(computer, "manager", send_left_note(), password="wrong")
    assert carry_on_as(computer, "manager", asked_again).url == "/"
    assert not Note.objects.exists()


def test_someone_else_who_signed_in_elsewhere_is_not_shown_it(computer, send_left_note):
    sign_in(computer, "manager")
    answer = send_left_note()
    assert answer.url == "/"
    assert TEXT not in answer.text


def test_someone_else_whose_own_session_timed_out_since_cannot_send_it(computer, send_left_note):
    sign_in(computer, "manager")
    time_out(computer)
    assert carry_on_as(computer, "manager", send_left_note()).url == "/"
    assert not Note.objects.exists()


def test_its_author_can_still_send_it_after_someone_else_came_and_went(computer, send_left_note):
    sign_in(computer, "manager")
    time_out(computer)
    carry_on_as(computer, "officer", send_left_note())
    assert Note.objects.get().text == TEXT


def test_its_author_who_signed_in_elsewhere_carries_on(computer, send_left_note):
    sign_in(computer, "officer")
    press(computer, "Carry on", send_left_note())
    assert Note.objects.get().text == TEXT


def test_a_check_step_after_carrying_on_does_not_draw_the_password(computer, cast):
    east = Site.objects.create(name="East")
    cast.nurse.grants.create(role="officer", site=east)
    sign_in(computer, "admin")
    form = form_with("Remove East", computer.get("/units/"))
    time_out(computer)
    asked = carry_on_as(computer, "admin", form.send(computer, "Remove East"))
    assert "Check before you go on" in asked.text
    assert PASSWORD not in asked.text
