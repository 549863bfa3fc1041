"""A merge, split or retirement, its undoing and its roll-back leave each event meaning what it did."""

import csv
import io

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.html import escape

from ontology.crosswalks import starter_crosswalks
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Source
from pse_reporting.events.questions.situations import questions_for
from pse_reporting.events.term_changes import draft_changes
from pse_reporting.exchange.exports.fhir import adverse_event
from pse_reporting.taxonomy import actions
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import implied_classes_by_term
from pse_reporting.taxonomy.drafting import has_draft
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.starter_questions import add_starter_questions
from tests.apps.question_sets import follow_up
from tests.apps.taxonomy.changes import (
    ENVIRONMENT,
    FALL_FROM_BED,
    FALLS,
    HIGH_RISK_MEDICINES,
    INSULIN,
    MEDICATION,
    TOILET_FALL,
    add,
    move,
    restore,
    retire,
    roll_back_the_last_release,
    stored,
)


def targets():
    return dict(catalogue().graph["Safety target"].terms)


def asked_after(code):
    return [question.text for question in questions_for([stored(code)])]


@pytest.fixture
def exported_classes(term, pse):
    """Loads the starter crosswalks, and reads each event's AHRQ classes from an export."""
    actions.save_correspondences(curator=OPERATOR, correspondences=starter_crosswalks())

    def read():
        rows = csv.DictReader(io.StringIO(pse("export_reports")))
        return [row["AHRQ Common Formats"] for row in rows]

    return read


def test_a_term_merged_into_a_new_one_gives_its_class_to_old_and_new_events(file, exported_classes):
    file(TOILET_FALL)
    add("NEW")
    retire(TOILET_FALL, into="NEW")
    file("NEW")
    assert exported_classes() == ["Fall", "Fall"]


def test_fhir_gives_a_merged_terms_class_once_under_its_replacement(file, exported_classes):
    event = file(TOILET_FALL, FALL_FROM_BED)
    add("NEW")
    retire(TOILET_FALL, into="NEW")
    retire(FALL_FROM_BED, into="NEW")
    category = adverse_event(event, implied_classes_by_term())["category"][0]
    assert [coding["code"] for coding in category["coding"]] == ["NEW", "A48", "patient-accidents"]


def test_a_new_term_has_the_class_of_the_term_above_it(file, exported_classes):
    add("NEW", FALLS)
    file("NEW")
    assert exported_classes() == ["Fall"]


def test_a_merge_does_not_reclassify_the_events_of_its_target(file, exported_classes):
    file(INSULIN)
    file(TOILET_FALL)
    retire(TOILET_FALL, into=INSULIN)
    assert exported_classes() == ["Medication or Other Substance", "Fall;Medication or Other Substance"]


def test_a_term_that_took_over_two_classes_claims_neither(file, exported_classes):
    file(TOILET_FALL)
    add("NEW")
    retire(TOILET_FALL, into="NEW")
    retire(INSULIN, into="NEW")
    file("NEW")
    assert exported_classes() == ["Fall", ""]


@pytest.mark.parametrize(
    ("merged", "chosen"), [(FALLS, "NEW"), (FALLS, FALL_FROM_BED), (FALL_FROM_BED, "NEW")]
)
def test_follow_up_questions_are_still_asked_after_a_merge(term, merged, chosen):
    add_starter_questions(OPERATOR)
    before = asked_after(FALL_FROM_BED)
    add("NEW")
    retire(merged, into="NEW")
    assert asked_after(chosen) == before


def test_a_question_that_both_merged_terms_had_is_asked_once(term):
    for code in (FALL_FROM_BED, TOILET_FALL):
        follow_up(term(code), "Was it dark?")
    retire(FALL_FROM_BED, into=TOILET_FALL)
    assert asked_after(TOILET_FALL) == ["Was it dark?"]


def test_an_undone_merge_takes_its_questions_back(term):
    add_starter_questions(OPERATOR)
    retire(FALLS, into=ENVIRONMENT)
    restore(FALLS)
    assert asked_after(ENVIRONMENT) == []


def test_common_solutions_follow_a_merge(term):
    add("NEW")
    retire(FALLS, into="NEW")
    assert catalogue().solutions(stored("NEW")) == term(FALLS).solutions != []


def test_the_form_gives_a_merged_terms_hint_for_a_replacement_that_has_none(term, browser):
    add("NEW")
    retire(FALLS, into="NEW")
    picker = browser().post("/picker/?name=terms&hints=1", {"terms": stored("NEW").pk})
    assert f"<p>{escape(term(FALLS).hint)}</p>" in picker.text


def test_offering_a_merged_term_again_puts_everything_back(term):
    before = targets()
    retire(HIGH_RISK_MEDICINES, into=MEDICATION)
    restore(HIGH_RISK_MEDICINES)
    assert targets() == before


def test_a_merge_that_is_undone_in_the_draft_leaves_no_draft(term):
    actions.retire_term(curator=OPERATOR, term=term(FALLS), replaced_by=term(ENVIRONMENT))
    actions.restore_term(curator=OPERATOR, term=term(FALLS))
    assert not has_draft()


@pytest.mark.parametrize("order", [(FALLS, HIGH_RISK_MEDICINES), (HIGH_RISK_MEDICINES, FALLS)])
def test_a_chain_of_merges_can_be_undone_in_either_order(term, order):
    before = targets()
    retire(FALLS, into=HIGH_RISK_MEDICINES)
    retire(HIGH_RISK_MEDICINES, into=ENVIRONMENT)
    for code in order:
        restore(code)
    assert targets() == before


def test_a_merge_can_be_undone_again_after_its_undoing_was_rolled_back(term):
    before = targets()
    retire(FALLS, into=ENVIRONMENT)
    restore(FALLS)
    roll_back_the_last_release()
    restore(FALLS)
    assert targets() == before


def test_a_child_of_both_terms_is_under_both_again(term):
    move(FALL_FROM_BED, FALLS, ENVIRONMENT)
    retire(FALLS, into=ENVIRONMENT)
    restore(FALLS)
    assert stored(FALL_FROM_BED).parents == [FALLS, ENVIRONMENT]


def test_a_child_that_was_moved_after_the_merge_stays_where_it_was_put(term):
    retire(FALLS, into=ENVIRONMENT)
    move(FALL_FROM_BED, MEDICATION)
    restore(FALLS)
    assert stored(FALL_FROM_BED).parents == [MEDICATION]


def test_an_undoing_that_would_make_a_loop_says_what_to_undo_first(term):
    retire(HIGH_RISK_MEDICINES, into=ENVIRONMENT)
    retire(MEDICATION, into=INSULIN)
    with pytest.raises(ValidationError, match="First undo the later"):
        restore(HIGH_RISK_MEDICINES)


def test_merging_a_merged_term_elsewhere_takes_its_children_along(term):
    retire(FALLS, into=ENVIRONMENT)
    retire(FALLS, into=MEDICATION)
    assert stored(FALL_FROM_BED).parents == [MEDICATION]
    assert "Patient falls" not in stored(ENVIRONMENT).synonyms


def test_nothing_is_merged_into_a_retired_term(term):
    retire(INSULIN)
    with pytest.raises(ValidationError, match="has been retired"):
        retire(FALLS, into=INSULIN)


def test_a_merge_in_a_file_moves_the_children_too(term, pse):
    pse("import_taxonomy", "axis,code,label,replaced_by\nSafety target,ST12,Patient falls,ST88\n")
    assert term(FALL_FROM_BED).pk in catalogue().descendant_ids(term(ENVIRONMENT))


def unit_tags(event):
    return {tag.term.code for tag in event.annotations.filter(source=Source.UNIT)}


@pytest.fixture
def alders_own_term(units):
    add("OWN", axis="Clinical area")
    units.alder.terms.set([stored("OWN")])
    return "OWN"


def test_a_units_retired_term_tags_no_new_report(alders_own_term, file):
    retire(alders_own_term)
    assert unit_tags(file()) == set()


def test_a_units_merged_term_gives_way_to_its_replacement(alders_own_term, file):
    retire(alders_own_term, into="CA10")
    assert unit_tags(file()) == {"CA10"}


def test_a_unit_gets_its_term_back_when_the_retirement_is_rolled_back(alders_own_term, file):
    retire(alders_own_term)
    roll_back_the_last_release()
    assert unit_tags(file()) == {alders_own_term}


def test_a_units_retired_term_tags_no_imported_report(alders_own_term, pse):
    retire(alders_own_term)
    pse("import_reports", "id,occurred_on,narrative,unit\n1,2025-01-02,A fall.,Alder\n")
    assert not stored(alders_own_term).annotation_set.exists()


def test_a_rolled_back_axis_leaves_the_form_until_that_is_rolled_back(units, browser, pse):
    pse("import_taxonomy", "axis,code,label,axis_question\nAnimals,Z1,Zebra,Which animal?\n")
    roll_back_the_last_release()
    assert "Which animal?" not in browser().text("/report/")
    roll_back_the_last_release()
    assert "Which animal?" in browser().text("/report/")


def test_the_draft_names_the_units_that_a_retirement_leaves_without_their_term(alders_own_term):
    actions.retire_term(curator=OPERATOR, term=stored(alders_own_term))
    (change,) = draft_changes().shown
    assert change.description.endswith("give them another term: Alder.")


def test_a_safeguarding_term_still_flags_a_report_after_a_merge(file):
    add("NEW")
    retire(Term.objects.get(label__icontains="safeguarding").code, into="NEW")
    assert file("NEW").safeguarding_concern


def test_a_rolled_back_axis_is_not_offered_to_reviewers_or_for_proposals(cast, file, browser, pse):
    pse("import_taxonomy", "axis,code,label\nAnimals,Z1,Zebra\n")
    browse_button = f'value="axis:{stored("Z1").axis_id}"'
    offers = {f"/events/{file().pk}/tags/": browse_button, reverse("propose-term"): "Animals"}
    officer = browser(cast.officer)
    assert all(offer in officer.text(page) for page, offer in offers.items())
    roll_back_the_last_release()
    assert not any(offer in officer.text(page) for page, offer in offers.items())
