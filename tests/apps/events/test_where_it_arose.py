"""Where an event arose, apart from where it was found."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.accounts.models import Grant, Role
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.search.index import Filters, current_index
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.places.origins import set_origin
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.restricting import exclude_people
from tests.apps.helpers import remove_name
from tests.apps.pages import forms_on


def sight_of(user, event):
    """As the event itself, the database and the search index each answer."""
    index = current_index()
    in_index = index.allowed(scope_of(user), Filters())[index.rows_of([event.pk])].any()
    return {scope_of(user).sees(event), event in visible_to(user), bool(in_index)}


def owes_candour(event):
    return event.deadlines.filter(rule__kind="disclosure").exists()


@pytest.fixture
def ulcer(cast, file):
    add_starter_rules(OPERATOR)
    event = file(harm="moderate", affected="patient")
    route_events()
    return event


def test_another_organisations_event_owes_no_candour(cast, ulcer):
    assert owes_candour(ulcer)
    set_origin(officer=cast.officer, event=ulcer, organisation="Rose Court")
    assert not owes_candour(ulcer)


def test_candour_is_owed_again_if_it_was_ours_after_all(cast, ulcer):
    set_origin(officer=cast.officer, event=ulcer, arose_outside=True)
    set_origin(officer=cast.officer, event=ulcer)
    assert owes_candour(ulcer)


def test_another_units_event_still_owes_candour(cast, units, ulcer):
    set_origin(officer=cast.officer, event=ulcer, arose_on=units.birch)
    assert owes_candour(ulcer)


def test_another_organisations_serious_event_stays_with_an_officer(cast, ulcer):
    set_origin(officer=cast.officer, event=ulcer, arose_outside=True)
    assert ulcer in inbox_of(cast.officer)


def test_a_manager_cannot_move_an_event_off_their_ward(cast, ulcer):
    with pytest.raises(PermissionDenied):
        set_origin(officer=cast.manager, event=ulcer, arose_outside=True)


def test_it_cannot_arise_in_two_places(cast, units, ulcer):
    with pytest.raises(ValidationError, match="not both"):
        set_origin(officer=cast.officer, event=ulcer, arose_on=units.birch, organisation="Rose Court")


def test_its_own_unit_is_not_elsewhere(cast, units, ulcer):
    assert not set_origin(officer=cast.officer, event=ulcer, arose_on=units.alder)


def test_unticking_the_organisation_drops_its_name(cast, ulcer, browser):
    set_origin(officer=cast.officer, event=ulcer, organisation="Rose Court")
    browser(cast.officer).post(f"/events/{ulcer.pk}/origin/", {"organisation": "Rose Court"})
    ulcer.refresh_from_db()
    assert not ulcer.arose_elsewhere


def test_its_page_says_where_it_arose(cast, ulcer, browser):
    officer = browser(cast.officer)
    form = forms_on(officer.get(f"/events/{ulcer.pk}/origin/"))[-1]
    form.send(officer, "Save", organisation="Rose Court")
    assert "Arose in another organisation: Rose Court" in browser(cast.manager).text(f"/events/{ulcer.pk}/")


def test_the_manager_of_the_unit_where_it_arose_sees_it_and_is_told(cast, units, file):
    event = file(unit=units.birch)
    assert sight_of(cast.manager, event) == {False}
    set_origin(officer=cast.officer, event=event, arose_on=units.alder)
    assert sight_of(cast.manager, event) == {True}
    assert cast.manager.notices.filter(text__contains="arose on your unit").exists()


def test_the_unit_that_found_it_still_handles_it(cast, units, file):
    Grant.objects.create(user=cast.nurse, role=Role.MANAGER, unit=units.birch)
    event = file(unit=units.birch)
    set_origin(officer=cast.officer, event=event, arose_on=units.alder)
    assert event in inbox_of(cast.nurse)
    assert event not in inbox_of(cast.manager)


def test_a_correction_takes_the_event_and_its_notice_back(cast, units, file):
    event = file(unit=units.birch)
    set_origin(officer=cast.officer, event=event, arose_on=units.alder)
    set_origin(officer=cast.officer, event=event)
    assert sight_of(cast.manager, event) == {False}
    assert not cast.manager.notices.exists()


@pytest.mark.parametrize("change", [{"status": "closed"}, {"harm": "none", "reason": "Not ours"}])
def test_the_unit_where_it_arose_decides_nothing_until_it_is_assigned(cast, units, file, api, change):
    event = file(unit=units.birch, harm="mild")
    set_origin(officer=cast.officer, event=event, arose_on=units.alder)
    address = f"/api/v1/events/{event.pk}/"
    assert api(cast.manager).patch(address, change).status_code == 403
    api(cast.officer).patch(address, {"assignee": cast.manager.pk})
    assert api(cast.manager).patch(address, change).status_code == 200


def test_a_report_kept_from_managers_is_kept_from_that_units_too(cast, units, file):
    event = file(unit=units.birch, officers_only=True)
    set_origin(officer=cast.officer, event=event, arose_on=units.alder)
    assert sight_of(cast.manager, event) == {False}
    assert not cast.manager.notices.exists()


def test_a_manager_who_is_excluded_does_not_see_it(cast, units, file):
    event = file(unit=units.birch)
    exclude_people(officer=cast.officer, event=event, add=[cast.manager])
    set_origin(officer=cast.officer, event=event, arose_on=units.alder)
    assert sight_of(cast.manager, event) == {False}


def test_the_officers_of_both_sites_oversee_it(cast, units, file, api):
    event = file()
    api(cast.officer).put(f"/api/v1/events/{event.pk}/origin/", {"arose_on": units.larch.pk})
    event.refresh_from_db()
    assert sight_of(cast.south_officer, event) == {True}
    assert scope_of(cast.south_officer).oversees(event)
    assert scope_of(cast.officer).oversees(event)


def test_a_selection_goes_by_either_place(cast, units, file):
    own = file()
    passed_on = file(unit=units.birch)
    received = file()
    brought_in = file()
    unplaced = file(unit=None)
    set_origin(officer=cast.officer, event=passed_on, arose_on=units.alder)
    set_origin(officer=cast.officer, event=received, arose_on=units.birch)
    set_origin(officer=cast.officer, event=brought_in, arose_outside=True)

    def chosen(**fields):
        return set(Selection(**fields).events_for(cast.officer))

    assert chosen(units=(units.alder,)) == {own, received, brought_in}
    assert chosen(units=(units.alder,), placed_by=PlacedBy.AROSE) == {own, passed_on}
    assert chosen(not_units=(units.alder,), placed_by=PlacedBy.AROSE) == {received, unplaced}


def test_a_selections_sentence_says_which_place(units):
    assert Selection(units=(units.alder,)).sentence() == "Events found in Alder."
    by_origin = Selection(units=(units.alder,), placed_by=PlacedBy.AROSE)
    assert by_origin.sentence() == "Events that arose in Alder."


def test_redaction_reaches_the_organisation_and_its_history(cast, ulcer, browser):
    set_origin(officer=cast.officer, event=ulcer, organisation="The home of Mrs Quigley")
    remove_name(cast.officer, ulcer, "Quigley")
    page = browser(cast.officer).text(f"/events/{ulcer.pk}/")
    assert "The home of" in page
    assert "Quigley" not in page
