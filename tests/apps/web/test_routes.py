"""Every route, and every step on an event, as every role."""

import pytest
from django.urls import reverse

from pse_reporting.web.events.steps.views import STEPS
from tests.apps.web.route_roles import ALDER, ANYONE, EXPECTED, ROLES_BY_EVENT_STEP
from tests.apps.web.routes import REPORTERS_NAME, SECRET, address_of, file_confidential_event, routes

MAY_READ_THE_REPORT = {*ALDER, "nurse"}


def member_of(cast, role):
    if role == "visitor":
        return None
    return getattr(cast, role)


def is_refused(response):
    is_sent_to_sign_in = "sign-in" in response.get("Location", "")
    return response.status_code in (401, 403, 404) or is_sent_to_sign_in


def check_answer(response, role, admitted, request):
    """The role gets in only if it is admitted, and reads nothing that is not for it."""
    assert response.status_code < 500, request
    assert is_refused(response) == (role not in admitted), f"{request}: {response.status_code}"
    body = response.getvalue()
    if role not in MAY_READ_THE_REPORT:
        assert SECRET.encode() not in body, request
    if role != "officer":
        assert REPORTERS_NAME.encode() not in body, request


def test_every_route_has_its_roles_listed():
    assert {name for name, _parameters in routes()} == set(EXPECTED)


def test_every_event_step_has_its_roles_listed():
    assert set(STEPS) == set(ROLES_BY_EVENT_STEP)


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_route_admits_only_its_roles(role, cast, subjects, browser, api):
    user = member_of(cast, role)
    for name, parameters in routes():
        address = address_of(name, parameters, subjects)
        for method, admitted in EXPECTED[name].items():
            client = api(user) if name.startswith("api:") else browser(user)
            response = client.generic(method, address + "?name=terms")
            check_answer(response, role, admitted, f"{method} {name}")


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_event_step_and_redaction_admit_only_their_roles(role, cast, file, browser):
    event = file_confidential_event(cast, file)
    admitted_by_address = {reverse("redact", args=[event.pk]): EXPECTED["redact"]["POST"]}
    for step in STEPS:
        address = reverse("event-step", args=[event.pk, step])
        admitted_by_address[address] = ROLES_BY_EVENT_STEP[step]

    client = browser(member_of(cast, role))
    for address, admitted in admitted_by_address.items():
        for method in ("GET", "POST"):
            check_answer(client.generic(method, address), role, admitted, f"{method} {address}")
