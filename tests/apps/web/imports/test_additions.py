"""Units and terms from an officer's import wait for an administrator."""

import pytest

import ontology
from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Event
from pse_reporting.exchange.imports.additions import unaccepted_additions
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.drafting import publish_draft
from pse_reporting.taxonomy.editing import add_term, retire_term
from pse_reporting.taxonomy.models import Axis, Release, Term
from tests.apps.importing import BrowserImport

LOG = "id,narrative,unit,Trouble,Safety target\n{},Slipped on the zamboni,Quince,Zamboni,Zorbing\n"
NEW_AXES = ("Trouble", "Safety target")
NEW_WORDS = {"Quince", "Trouble", "Zamboni", "Zorbing"}
PAGE = "/imports/additions/"


@pytest.fixture
def imported(cast, browser):
    return BrowserImport(browser(cast.officer), LOG.format(1), new_axes=NEW_AXES).run()


@pytest.fixture
def public_words(cast, browser, api):
    def gather():
        finish_readings()
        axes = "&".join(f"axis={axis.pk}" for axis in Axis.objects.all())
        every_term = list(Term.objects.values_list("pk", flat=True))
        pages = [
            browser().text("/report/"),
            browser().post(f"/picker/?name=terms&{axes}", {"terms": every_term}).text,
            browser(cast.nurse).text("/propose-a-term/"),
            api().get("/api/v1/units/").text,
            api().get("/api/v1/terms/", {"q": "z"}).text,
            api().post("/api/v1/suggestions/", {"narrative": "zamboni zorbing", "top": 100}).text,
        ]
        return {word for word in NEW_WORDS if any(word in page for page in pages)}

    return gather


def decide(client, verb, *labels):
    choices = client.get(PAGE).context["form"].fields["chosen"].widget.choices
    chosen = [pk for pk, label in choices if label.endswith(labels)]
    return client.post(PAGE, {"do": verb, "chosen": chosen}, follow=True)


def test_nothing_new_is_public(imported, public_words):
    assert public_words() == set()


def test_the_administrator_is_told_what_waits(cast, imported, browser):
    assert "Term of the new axis Trouble: Zamboni" in browser(cast.admin).text(cast.admin.notices.get().path)


def test_a_report_cannot_be_filed_under_a_waiting_term(imported, api):
    waiting = Term.objects.get(label="Zamboni")
    assert api().post("/api/v1/reports/", {"narrative": "Fell", "terms": [waiting.pk]}).data["terms"]
    assert Event.objects.count() == 1


def test_the_imported_events_count_under_their_values(cast, imported, browser):
    filters = {"terms": Term.objects.get(label="Zamboni").pk, "unit": Unit.objects.get(name="Quince").pk}
    assert "Slipped on the zamboni" in browser(cast.officer).text("/events/", **filters)


def test_accepting_puts_them_on_the_form_as_a_release(cast, imported, public_words, browser):
    decide(browser(cast.admin), "accept", "Quince", "Zamboni", "Zorbing")
    assert public_words() == NEW_WORDS
    release = Release.objects.first()
    assert release.curator == cast.admin
    assert release.added == 2


def test_declining_keeps_them_on_the_events_and_off_the_form(cast, imported, public_words, browser):
    page = decide(browser(cast.admin), "decline", "Quince", "Zamboni", "Zorbing")
    assert "Nothing is waiting" in page.text
    assert public_words() == set()
    assert len(Event.objects.get().term_ids()) == 2


def test_a_stale_decision_claims_no_success(cast, imported, browser):
    ids = [addition.pk for addition in unaccepted_additions()]
    browser(cast.admin).post(PAGE, {"do": "accept", "chosen": ids})
    assert "None of these is waiting" in browser(cast.admin).post(PAGE, {"do": "decline", "chosen": ids}).text


def test_undoing_takes_away_what_was_not_accepted(cast, imported, browser):
    decide(browser(cast.admin), "accept", "Zorbing")
    finish_readings()
    imported.undo()
    assert Term.everything.filter(label="Zorbing").exists()
    assert not Term.everything.filter(label="Zamboni").exists()
    assert "Trouble" not in catalogue().axes
    assert not Unit.objects.filter(name="Quince").exists()


def test_what_a_later_import_uses_stays_until_that_is_undone_too(cast, imported, browser):
    later = BrowserImport(browser(cast.officer), LOG.format(2)).run()
    imported.undo()
    assert unaccepted_additions().count() == 3
    later.undo()
    assert not Term.everything.filter(accepted=False).exists()
    assert not Unit.objects.filter(name="Quince").exists()


def test_a_term_that_the_draft_builds_on_outlasts_the_undo(cast, imported):
    above = Term.objects.get(label="Zamboni")
    add_term(curator=cast.admin, axis=above.axis, term=ontology.Term("Z1", "Ice", (above.code,)))
    imported.undo()
    publish_draft(curator=cast.admin)
    assert set(catalogue().accepted.graph["Trouble"].terms) == {above.code, "Z1"}


def test_merging_a_waiting_term_settles_it(cast, imported, term):
    retire_term(curator=cast.admin, term=Term.objects.get(label="Zorbing"), replaced_by=term("ST12"))
    publish_draft(curator=cast.admin)
    assert [str(each.term or each.unit) for each in unaccepted_additions()] == ["Zamboni", "Quince"]


def test_an_administrators_import_needs_no_acceptance_and_its_undo_keeps_them(cast, browser, public_words):
    done = BrowserImport(browser(cast.admin), LOG.format(1), new_axes=NEW_AXES).run()
    done.undo()
    assert public_words() == NEW_WORDS
    assert not cast.admin.notices.exists()
