"""A curator's steps that cannot be taken back ask first, and act only on what was seen."""

import pytest

import ontology
from pse_reporting.taxonomy import drafting
from pse_reporting.taxonomy.editing import add_term
from pse_reporting.taxonomy.models import DictionaryEntry, Proposal, Release
from tests.apps.pages import press

CONFLICT = "Someone else changed this"


@pytest.fixture
def admin(browser, cast):
    return browser(cast.admin)


@pytest.fixture
def draft(cast, term):
    return lambda label: add_term(curator=cast.admin, axis=term("ST13").axis, term=ontology.Term("", label))


def test_discarding_the_draft_asks_first(admin, draft):
    draft("Zebra bite")
    asked = press(admin, "Discard the draft", admin.get("/terms/releases/"))
    assert "changes to 1 term and 0 axes" in asked.text
    assert drafting.has_draft()
    press(admin, "Discard the draft", asked)
    assert not drafting.has_draft()


def test_work_added_during_the_check_step_is_not_discarded(admin, draft):
    draft("Zebra bite")
    asked = press(admin, "Discard the draft", admin.get("/terms/releases/"))
    draft("Yak bite")
    refused = press(admin, "Discard the draft", asked)
    assert CONFLICT in refused.text
    assert "Yak bite" in refused.text


def test_a_draft_that_changed_since_it_was_seen_is_not_published(admin, draft):
    draft("Zebra bite")
    seen = admin.get("/terms/releases/")
    draft("Yak bite")
    assert CONFLICT in press(admin, "Publish", seen).text
    assert drafting.has_draft()


def test_rolling_back_undoes_no_release_that_was_never_seen(admin, cast, draft):
    seen = admin.get("/terms/releases/")
    button = f"Roll back to before release {Release.objects.get().pk}"
    draft("Zebra bite")
    drafting.publish_draft(curator=cast.admin)
    assert CONFLICT in press(admin, button, seen).text
    assert Release.objects.count() == 2


def test_rolling_back_to_the_terms_in_force_claims_no_release(admin, cast, draft):
    draft("Zebra bite")
    drafting.publish_draft(curator=cast.admin)
    button = f"Roll back to before release {Release.objects.first().pk}"
    press(admin, button, admin.get("/terms/releases/"))
    assert "already as they were" in press(admin, button, admin.get("/terms/releases/")).text


def test_declining_a_proposal_asks_first(admin, cast, term):
    Proposal.objects.create(user=cast.nurse, axis=term("ST13").axis, label="Trip")
    asked = press(admin, "Decline", admin.get("/terms/"))
    assert Proposal.objects.exists()
    press(admin, "Decline “Trip”", asked)
    assert not Proposal.objects.exists()


def test_a_dictionary_entry_replaces_another_meaning_only_after_a_warning(admin):
    entry = DictionaryEntry.objects.create(written="zx", means="zinc", kind="drug")
    asked = press(admin, "Save the entry", admin.get("/terms/dictionary/"), written="zx", means="zoster")
    assert "already means “zinc”" in asked.text
    press(admin, "Save the entry", asked)
    entry.refresh_from_db()
    assert entry.means == "zoster"
