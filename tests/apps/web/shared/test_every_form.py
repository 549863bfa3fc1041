"""Every button of every form that a route draws, pressed twice. A new form is walked without being listed."""

import re
from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

import ontology
from pse_reporting.accounts.models import today
from pse_reporting.taxonomy.editing import add_term
from pse_reporting.web.shared.forms import KEY_FIELD
from tests.apps.helpers import PASSWORD
from tests.apps.pages import forms_on
from tests.apps.web.route_roles import EXPECTED
from tests.apps.web.routes import routes

# A report has a key of its own, and tests of its own.
FILE_A_REPORT = ("report", "public-report", "phoned-in")
# Some of the forms that each role's walk must get as far as saving, or the walk proves little.
SAVES = {
    "nurse": {"my-report", "action", "propose-term", "account"},
    "manager": {"rate", "event-step"},
    "officer": {"review", "new-action", "new-lesson", "event-step", "other", "study", "weights"},
    "admin": {"user", "term", "releases", "retention"},
}
# These tables grow when a page is merely read or refused.
BOOKKEEPING = ("audit_", "django_session", "jobs_")
# These forms open with something filled in, but overwrite nothing.
ONLY_ADD = {
    "account",
    "new-study",
    "new-term-study",
    "new-review",
    "retag-group",
    "outside-export",
    "review-step",
    "share-lessons",
}


@pytest.fixture
def pages(cast, subjects, browser, term):
    add_term(curator=cast.admin, axis=term("ST13").axis, term=ontology.Term("", "Zebra bite"))

    def drawn_for(role):
        client = browser(getattr(cast, role))
        for name, parameters in routes():
            if name.startswith("api:") or name in FILE_A_REPORT or role not in EXPECTED[name].get("GET", ()):
                continue
            address = reverse(name, kwargs={each: subjects(name, each) for each in parameters})
            addresses = steps_of(client, subjects(name, "pk")) if name == "event-step" else [address]
            for address in addresses:
                response = client.get(address)
                if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
                    yield name, client, forms_on(response)

    return drawn_for


def steps_of(client, event):
    """One route serves them all, so they are found by the links on the event's page."""
    pages = "".join(client.text(f"/events/{event}/{tab}") for tab in ("", "handling/", "messages/"))
    links = set(re.findall(rf'href="(/events/{event}/[\w-]+/)(?:\?tab=\w+)?"', pages))
    return [link for link in sorted(links) if resolve(link).view_name == "event-step"]


def plausible_answers(form, a_term):
    """Something for each field that is empty, so that most forms get as far as saving."""
    by_type = {"date": today(), "time": "10:00", "number": 1, "email": "a@example.org", "password": PASSWORD}
    needs_terms = "terms-find" in form.fields and "terms" not in form.fields
    answers = {"terms": a_term.pk} if needs_terms else {}
    for field in form.element.select("input[name], textarea[name], select[name]"):
        name = field["name"]
        kind = field.get("type")
        if any(form.fields.get(name, ())) or kind in ("hidden", "file", "search", "checkbox"):
            continue
        if kind == "radio":
            answers.setdefault(name, field["value"])
        elif field.name == "select":
            answers[name] = field.select("option")[-1].get("value", "")
        elif name != "links":  # they must be addresses
            answers[name] = by_type.get(kind, "Something")
    return answers


def one_of_each_button(form):
    """A list has the same button on every row, and a term picker's buttons only redraw the page."""
    kinds = {}
    for label, pressed in form.buttons.items():
        if not any(name == "keep" or name.endswith("-do") for name in pressed):
            kind = [(name, value.strip("0123456789: ")) for name, value in pressed.items()]
            kinds.setdefault(str(kind), label)
    return list(kinds.values())


def row_counts():
    models = [model for model in apps.get_models() if not model._meta.db_table.startswith(BOOKKEEPING)]
    return {model: model._base_manager.count() for model in models}


@contextmanager
def undone_afterwards(client):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def double_click_saves_once(client, form, button, answers):
    """Returns whether the form saved at all."""
    before = row_counts()
    cookies = deepcopy(client.cookies)
    first = form.send(client, button, **answers)
    assert first.status_code < 500
    if first.status_code != 302:
        assert row_counts() == before, "a form that saves must redirect, or a repeat would save again"
        check_steps = [each for each in forms_on(first) if "confirmed" in each.fields]
        return any(double_click_saves_once(client, each, [*each.buttons][-1], {}) for each in check_steps)
    client.cookies = cookies
    with CaptureQueriesContext(connection) as queries:
        second = form.send(client, button, **answers)
    writes = [each["sql"] for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    assert second.get("Location") == first["Location"]
    assert not [sql for sql in writes if "jobs_" not in sql]
    return True


@pytest.mark.parametrize("role", sorted(SAVES))
def test_every_form_has_a_key_and_saves_once(pages, term, role):
    saved = set()
    for name, client, forms in pages(role):
        for form in forms:
            assert KEY_FIELD in form.fields, name
            for button in one_of_each_button(form):
                print(form.action, button)  # shown if it fails
                with undone_afterwards(client):
                    if double_click_saves_once(client, form, button, plausible_answers(form, term("ST13"))):
                        saved.add(name)
    assert saved >= SAVES[role]


@pytest.mark.parametrize("role", ["officer", "admin"])
def test_every_form_that_opens_filled_in_knows_what_it_showed(pages, role):
    unguarded = set()
    for name, _, forms in pages(role):
        for form in forms:
            typed_into = form.element.select("input[type=text], input[type=number], textarea")
            is_filled_in = any(any(form.fields.get(field.get("name"), ())) for field in typed_into)
            if is_filled_in and "seen" not in form.fields:
                unguarded.add(name)
    assert unguarded <= ONLY_ADD
