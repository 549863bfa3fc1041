import pytest

from pse_reporting.insights.missing_terms.retagging import apply_waiting_retaggings
from pse_reporting.insights.models import Retagging
from pse_reporting.taxonomy.drafting import publish_draft
from pse_reporting.taxonomy.models import Term
from tests.apps.insights.archives import add_events

FIRST_LABELS = [["Other"]] * 3 + [[]]


@pytest.fixture
def events(cast, units):
    """Four events about dentures lack a term. Three more that read alike have one."""
    tagged_other = add_events(units.alder, range(3), "ST94", text="Her dentures were lost in the laundry")
    untagged = add_events(units.alder, [4], text="Dentures lost with the laundry again")
    add_events(units.alder, range(3), "ST13", text="Dentures lost in the laundry after a fall")
    return [*tagged_other, *untagged]


@pytest.fixture
def retag_as_lost_property(events, term, api):
    wanted = {"events": [event.pk for event in events], "new_term": "Lost property", "under": term("ST88").pk}
    return lambda officer: api(officer).post("/api/v1/retaggings/", wanted)


def labels_of(events):
    return [labels_of_one(event) for event in events]


def labels_of_one(event):
    return [term.label for term in Term.objects.filter(pk__in=event.term_ids())]


def test_events_that_read_alike_are_grouped_with_a_new_term_proposed(events, cast, api):
    (group,) = api(cast.officer).get("/api/v1/other-groups/").json()["results"]
    assert set(group["events"]) == {event.pk for event in events}
    assert group["term"] is None
    assert set(group["new_term"].lower().split()) <= {"dentures", "lost", "laundry"}


def test_another_sites_officer_cannot_retag_them(retag_as_lost_property, cast):
    assert retag_as_lost_property(cast.south_officer).status_code == 400


def test_a_new_term_is_given_only_once_it_is_published(retag_as_lost_property, events, cast):
    retag_as_lost_property(cast.officer)
    apply_waiting_retaggings()
    assert labels_of(events) == FIRST_LABELS
    publish_draft(curator=cast.admin)
    apply_waiting_retaggings()
    assert labels_of(events) == [["Lost property"]] * 4


def test_undoing_gives_the_first_tags_back(retag_as_lost_property, events, cast, api):
    retagging = retag_as_lost_property(cast.officer).json()
    publish_draft(curator=cast.admin)
    apply_waiting_retaggings()
    api(cast.officer).delete(f"/api/v1/retaggings/{retagging['id']}/")
    assert labels_of(events) == FIRST_LABELS


def test_undoing_while_it_waits_takes_the_term_out_of_the_draft(retag_as_lost_property, cast, browser):
    retagging = retag_as_lost_property(cast.officer).json()
    page = browser(cast.officer).post("/other/", {"undo": retagging["id"]}, follow=True).text
    assert "The events will not get the term." in page
    assert not Term.everything.filter(pk=retagging["term"]).exists()


def test_a_term_that_is_not_for_what_went_wrong_is_refused(events, cast, term, api):
    wanted = {"events": [events[0].pk], "term": term("CF30").pk}
    assert api(cast.officer).post("/api/v1/retaggings/", wanted).status_code == 400
    assert not Retagging.objects.exists()
