"""A list of events says truly what the releases have done to its term."""

from importlib import import_module

import pytest
from django.apps import apps

from pse_reporting.accounts.models import today
from pse_reporting.taxonomy.models import Regrouping
from tests.apps.taxonomy.changes import (
    ENVIRONMENT,
    FALL_FROM_BED,
    FALLS,
    INSULIN,
    TOILET_FALL,
    restore,
    retire,
    roll_back_the_last_release,
    split,
    stored,
)

UNDOINGS = {"offered again": lambda: restore(FALL_FROM_BED), "rolled back": roll_back_the_last_release}
SPLIT = "“Fall from bed” was split into “Over the rails” and “While getting up”, whose events count under it."


def notices_on(code):
    return [note.description for note in stored(code).regroupings.all()]


def test_a_split_says_that_the_count_carries_on(term):
    split(FALL_FROM_BED, "Over the rails", "While getting up")
    assert notices_on(FALL_FROM_BED) == [SPLIT]


def test_a_split_that_is_rolled_back_and_forward_is_a_split_again(term):
    split(FALL_FROM_BED, "Over the rails", "While getting up")
    roll_back_the_last_release()
    assert notices_on(FALL_FROM_BED) == ["“Fall from bed” is offered again."]
    roll_back_the_last_release()
    assert notices_on(FALL_FROM_BED) == [SPLIT]


@pytest.mark.parametrize("undoing", UNDOINGS)
def test_an_undone_merge_replaces_the_notice_on_both_terms(term, undoing):
    retire(FALL_FROM_BED, into=ENVIRONMENT)
    UNDOINGS[undoing]()
    notice = "“Fall from bed” is offered again, and its merge into “Environment and facilities” is undone."
    assert notices_on(FALL_FROM_BED) == notices_on(ENVIRONMENT) == [notice]


@pytest.mark.parametrize("undoing", UNDOINGS)
def test_an_undone_retirement_no_longer_says_that_the_count_will_fall(term, undoing):
    retire(FALL_FROM_BED)
    UNDOINGS[undoing]()
    assert notices_on(FALL_FROM_BED) == ["“Fall from bed” is offered again."]


def test_children_that_follow_a_merge_and_its_undoing_leave_no_notices(term):
    retire(FALLS, into=ENVIRONMENT)
    restore(FALLS)
    assert Regrouping.objects.count() == 1


def test_a_merged_term_names_the_end_of_its_chain(term):
    retire(FALL_FROM_BED, into=TOILET_FALL)
    retire(TOILET_FALL, into=INSULIN)
    assert "“Fall from bed” now counts as “Insulin”." in notices_on(FALL_FROM_BED)
    assert "“Fall from bed” now counts as “Fall going to the toilet”." not in notices_on(FALL_FROM_BED)


def test_a_term_that_is_renamed_and_retired_at_once_says_both(term, pse):
    pse("import_taxonomy", "axis,code,label,retired\nSafety target,ST13,Bed fall,yes\n")
    assert notices_on(FALL_FROM_BED) == [
        "“Bed fall” is no longer offered, so its count will fall.",
        "“Fall from bed” is now called “Bed fall”.",
    ]


def test_an_upgrade_drops_the_untrue_notices_and_lets_the_others_be_replaced(units):
    retire(INSULIN)
    Regrouping.objects.update(status_of=None)
    untrue = Regrouping.objects.create(
        day=today(), description="“Fall from bed” now counts as “Fall from bed”."
    )
    untrue.affects.add(stored(FALL_FROM_BED))
    migration = import_module("pse_reporting.taxonomy.migrations.0007_outdated_regroupings")
    migration.tie_notes_to_their_terms(apps, None)
    assert [note.status_of for note in Regrouping.objects.all()] == [stored(INSULIN)]
