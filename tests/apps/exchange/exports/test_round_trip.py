"""An export and its import keep whatever decides who may see an event, how it counts, and when it goes."""

import csv
import io
from datetime import date

import pytest

from pse_reporting.accounts.models import Grant, Role, User, today
from pse_reporting.events.models import Event
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.imports.exclusions import exclude_new_accounts
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention import expired
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import Alert, Deadline
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.importing import BrowserImport

LONG_AGO = date(2001, 1, 1)


def change(event, **fields):
    Event.objects.filter(pk=event.pk).update(**fields)


def downloaded(client):
    return client.get("/events/export/").getvalue().decode("utf-8-sig")


def facts():
    return {
        event.reference: (event.harm, sorted(event.term_ids()), str(event.duplicate_of))
        for event in Event.objects.all()
    }


@pytest.fixture
def move(pse):
    """Import an export in place of the stored events."""

    def replace_events(text=None):
        text = text or pse("export_reports")
        Event.objects.update(duplicate_of=None)
        Event.objects.all().delete()
        pse("import_reports", text)
        return text

    return replace_events


@pytest.mark.parametrize(
    "protection",
    [{"legal_hold": "Smith v. the Trust"}, {"closed_on": date(2020, 1, 1)}, {"was_graded_serious": True}],
)
def test_an_event_does_not_become_due_for_deletion(file, move, protection):
    due = file()
    spared = file()
    Event.objects.update(status="closed", filed_on=LONG_AGO, closed_on=LONG_AGO)
    change(spared, **protection)
    move()
    retention = Retention(years=today().year - 2010, serious_years=90)
    assert [event.reference for event in expired(retention)] == [due.reference]


def test_an_export_of_the_import_is_the_same_file(cast, file, move, pse):
    event = file("ST13", harm="mild")
    change(event, status="with_officer", unaccepted_harm="severe", legal_hold="A claim", officers_only=True)
    event.excluded.add(cast.nurse, cast.south_officer)
    change(file(), status="closed", closed_on=today(), was_graded_serious=True)
    first = move()
    assert pse("export_reports") == first
    assert Event.objects.get(reference=event.reference).unaccepted_harm == "severe"


def test_an_excluded_manager_stays_excluded(cast, file, move):
    file().excluded.add(cast.manager)
    ordinary = file()
    move()
    assert [event.reference for event in visible_to(cast.manager)] == [ordinary.reference]


def test_an_unknown_excluded_person_is_named_and_kept_out_once_they_have_an_account(cast, browser):
    text = "id,narrative,unit,kept_from\n1,Fell,Alder,Stranger\n"
    checked = BrowserImport(browser(cast.officer), text)
    assert "no account here: stranger" in checked.page()
    checked.run()
    assert not visible_to(cast.manager)
    assert ",stranger," in downloaded(browser(cast.officer))

    stranger = User.objects.create(username="stranger", name="A Stranger")
    Grant.objects.create(user=stranger, role=Role.OFFICER)
    exclude_new_accounts()
    assert not visible_to(stranger)


def test_a_managers_export_keeps_a_hold_but_names_no_reason_or_person(cast, file, browser, move):
    event = file(user=cast.nurse, identity="confidential")
    change(event, legal_hold="Smith v. the Trust")
    event.excluded.add(cast.south_officer)
    text = downloaded(browser(cast.manager))
    assert not any(word in text.lower() for word in ("smith", "south_officer", "nurse"))
    move(text)
    assert Event.objects.get().legal_hold


def test_a_managers_export_does_not_hint_at_an_exclusion(cast, file, browser):
    event = file()
    before = downloaded(browser(cast.manager))
    event.excluded.add(cast.south_officer)
    assert downloaded(browser(cast.manager)) == before


def test_importing_a_managers_export_says_that_it_has_no_exclusions(cast, file, browser):
    file()
    text = downloaded(browser(cast.manager))
    Event.objects.all().delete()
    assert "does not say whom its events are kept from" in BrowserImport(browser(cast.officer), text).page()


@pytest.mark.parametrize("answer", ["No", "N/A", "none", "FALSE"])
def test_a_cell_that_denies_a_hold_places_none(pse, answer):
    pse("import_reports", f"id,narrative,Legal hold\n1,Fell,{answer}\n")
    assert Event.objects.get().legal_hold == ""


def test_a_list_without_the_linked_report_carries_its_restrictions_and_harm(cast, file, browser, move):
    original = file(harm="mild")
    linked = file(harm="severe")
    link_duplicate(officer=cast.officer, duplicate=linked, original=original)
    linked.excluded.add(cast.manager)
    change(linked, legal_hold="A claim")
    move(downloaded(browser(cast.officer)))
    event = Event.objects.get()
    assert event.harm == "severe"
    assert event.own_harm is None
    assert event.legal_hold == "A claim"
    assert not visible_to(cast.manager)


def test_a_kept_report_stays_kept_from_the_manager_of_the_unit_that_it_first_named(cast, units, file, move):
    Grant.objects.create(user=cast.manager, role=Role.OFFICER)
    change(file(officers_only=True), unit=units.birch)
    move()
    assert not visible_to(cast.manager)


@pytest.mark.parametrize("own_harm", ["", "mild"])
def test_unlinking_after_the_move_restores_both_reports(cast, units, file, term, move, own_harm):
    original = file("ST12", harm=own_harm, unit=units.birch)
    linked = file("ST13", "ST19", "ST12", harm="severe")
    apart = facts()
    link_duplicate(officer=cast.officer, duplicate=linked, original=original)
    retag_event(user=cast.officer, event=original, remove=[term("ST19")])
    together = facts()

    move()
    assert facts() == together
    link_duplicate(
        officer=cast.officer, duplicate=Event.objects.get(reference=linked.reference), original=None
    )
    assert facts() == apart


def test_an_export_gives_the_counted_event_the_worse_harm(cast, file, pse):
    original = file(harm="mild")
    link_duplicate(officer=cast.officer, duplicate=file(harm="severe"), original=original)
    first_row = next(csv.DictReader(io.StringIO(pse("export_reports"))))
    assert first_row["harm"] == "severe"
    assert first_row["own_harm"] == "mild"


def test_history_with_a_closing_date_gets_no_deadlines_when_it_is_tagged(cast, pse, term):
    add_starter_rules(cast.admin)
    pse("import_reports", "id,narrative,unit,harm,closed_on\n1,Fell,Alder,death,2019-03-04\n")
    retag_event(user=cast.officer, event=Event.objects.get(), add=[term("ST13")])
    route_events()
    assert not Deadline.objects.exists()
    assert not Alert.objects.exists()


@pytest.mark.parametrize("way", ["command", "browser"])
@pytest.mark.parametrize(
    "rows", ["1,Died,Alder,death,open,\n", "1,Fell,Alder,mild,closed,\n2,Died,Alder,death,open,1\n"]
)
def test_an_imported_open_death_alerts_the_officers(cast, browser, pse, way, rows):
    text = "id,narrative,unit,harm,status,duplicate_of\n0,Long ago,Alder,death,closed,\n" + rows
    if way == "command":
        pse("import_reports", text)
    else:
        BrowserImport(browser(cast.admin), text).run()
    route_events()
    assert Alert.objects.get().event.reference == "1"
    assert cast.officer.notices.filter(urgent=True).count() == 1
    assert not cast.south_officer.notices.exists()
