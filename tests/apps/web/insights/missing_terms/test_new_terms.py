"""Publishing a term offers the past events that fit it."""

import pytest

import ontology
from pse_reporting.insights.missing_terms.new_terms import events_that_fit, new_terms, offer_past_events
from pse_reporting.matching.models import Reading
from pse_reporting.taxonomy.drafting import publish_draft
from pse_reporting.taxonomy.editing import add_term
from tests.apps.pages import forms_on


@pytest.fixture
def dentures(cast, term):
    new = ontology.Term("LD", "Lost dentures", synonyms=("missing teeth",))
    add_term(curator=cast.admin, axis=term("ST94").axis, term=new)
    publish_draft(curator=cast.admin)
    return term("LD")


def test_the_starter_taxonomy_is_not_listed_as_new(dentures):
    assert new_terms() == [dentures]


def test_events_fit_by_the_label_or_a_synonym(cast, file, dentures):
    by_label = file("ST94", narrative="Her denture was lost in the laundry.")
    by_synonym = file("ST55", narrative="Teeth missing after the move.")
    file(narrative="Lost his balance while he was reaching over for his dentures.")
    file("LD", narrative="Lost dentures.")
    assert events_that_fit(cast.officer, dentures) == [by_synonym.pk, by_label.pk]


def test_an_event_fits_if_the_term_is_suggested_for_it(cast, file, dentures):
    event = file(narrative="Top plate went in the bin.")
    Reading.objects.create(event=event, suggestions=[[dentures.pk, 0.7]])
    assert events_that_fit(cast.officer, dentures) == [event.pk]


def test_only_an_officer_with_events_that_fit_is_told(cast, file, dentures):
    file(narrative="Lost dentures.")
    offer_past_events()
    assert cast.officer.notices.filter(path="/other/").count() == 1
    assert not cast.south_officer.notices.exists()


def test_an_officer_checks_the_events_and_tags_them(cast, file, dentures, browser):
    event = file("ST94", narrative="Lost dentures.")
    client = browser(cast.officer)
    address = f"/other/retag/?term={dentures.pk}"
    assert address in client.text("/other/")
    (form,) = (form for form in forms_on(client.get(client.get(address).url)) if "Retag" in form.buttons)
    form.send(client, "Retag")
    assert dentures.pk in event.term_ids()
    assert "No more past events" in client.text(address)
