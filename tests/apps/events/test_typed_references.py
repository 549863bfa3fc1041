"""The references of an event's complaints, claims, inquests and risks."""

import pytest

from pse_reporting.reviews.triage.duplicates import link_duplicate
from tests.apps.helpers import remove_name


@pytest.fixture
def add(cast, browser):
    def add_reference(event, of="complaint", reference="C-17"):
        answers = {"type": of, "number": reference}
        return browser(cast.manager).post(f"/events/{event.pk}/references/", answers)

    return add_reference


@pytest.fixture
def listed(cast, api):
    def ids(**parameters):
        return [
            event["id"] for event in api(cast.officer).get("/api/v1/events/", parameters).json()["results"]
        ]

    return ids


def test_a_reference_is_on_the_page_and_in_the_history(cast, file, add, browser):
    event = file()
    add(event)
    page = browser(cast.officer).every_tab(event)
    assert page.count("Complaint C-17") == 2


def test_the_same_reference_is_added_once(file, add):
    event = file()
    add(event)
    assert b"Nothing was changed" in add(event, reference="c-17").content


@pytest.mark.parametrize(("of", "reference"), [("", "C-17"), ("claim", ""), ("claim", "1;2")])
def test_half_a_reference_or_two_at_once_is_refused(file, add, of, reference):
    event = file()
    assert b"There is a problem" in add(event, of, reference).content
    assert not event.cross_references.exists()


def test_a_reference_is_removed(cast, file, add, api):
    event = file()
    add(event)
    manager = api(cast.manager)
    address = f"/api/v1/events/{event.pk}/references/"
    (reference,) = manager.get(address).json()
    assert manager.delete(f"{address}{reference['id']}/").status_code == 204
    assert manager.get(address).json() == []


def test_events_are_filtered_by_type_or_by_reference(file, add, listed):
    complained_of = file()
    claimed_for = file()
    add(complained_of)
    add(claimed_for, "claim", "L-4")
    assert listed(reference_type="complaint") == [complained_of.pk]
    assert listed(typed_reference="l-4") == [claimed_for.pk]


def test_a_linked_reports_reference_counts_until_it_is_unlinked(cast, file, add, listed):
    event = file()
    second = file()
    add(second)
    link_duplicate(officer=cast.officer, duplicate=second, original=event, confirmed=True)
    assert listed(reference_type="complaint") == [event.pk]
    link_duplicate(officer=cast.officer, duplicate=second, original=None, confirmed=True)
    assert listed(reference_type="complaint") == [second.pk]


def test_redaction_reaches_a_reference_and_its_history(cast, file, add, browser):
    event = file()
    add(event, "inquest", "Quigley 2026")
    remove_name(cast.officer, event, "Quigley")
    assert "Quigley" not in browser(cast.officer).every_tab(event)


def test_the_form_does_not_open_with_the_events_own_reference(cast, file, browser):
    form = browser(cast.manager).get(f"/events/{file().pk}/references/").context["form"]
    assert not form["number"].value()
