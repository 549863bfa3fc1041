"""The index follows the database, and lets through only what a person may see."""

import shutil
from datetime import date
from types import SimpleNamespace

import pytest

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Event
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.search.index import Filters, current_index, index_lag, tidy_index
from pse_reporting.matching.search.index_checks import index_problems
from pse_reporting.matching.search.similar import Options, similar_to
from pse_reporting.matching.search.stored_index import StoredIndex
from pse_reporting.taxonomy.drafting import released_at_once
from pse_reporting.taxonomy.editing import retire_term
from similarity import Measure, term_kernels, text_kernels
from similarity.warming import compile_kernels
from tests.apps.matching.helpers import ranked

FALL = {"Safety target": ["ST13"]}


def best_fall(user, **filters):
    cases = similar_to(user, "", FALL, Options(top=1, filters=Filters(**filters)))
    return [case.event for case in cases.ranked]


def scores_of_falls():
    cases = similar_to(OPERATOR, "", FALL, Options())
    return [(case.event, case.match.score) for case in cases.ranked]


@pytest.fixture
def falls(units, file):
    """Two old falls, which twelve newer ones at the other site would push off the top."""
    old = file("ST13", occurred_on=date(2020, 5, 1), harm="severe")
    on_birch = file("ST13", unit=units.birch, occurred_on=date(2021, 1, 1))
    for _ in range(12):
        file("ST13", unit=units.larch)
    return SimpleNamespace(old=old, on_birch=on_birch)


def test_permissions_apply_before_the_top_is_cut(cast, falls):
    assert best_fall(cast.manager) == [falls.old]
    assert best_fall(cast.officer) == [falls.on_birch]


def test_filters_apply_before_the_top_is_cut(cast, units, falls):
    assert best_fall(OPERATOR, unit_id=units.birch.pk) == [falls.on_birch]
    assert best_fall(OPERATOR, harm="severe") == [falls.old]
    assert best_fall(OPERATOR, until=date(2020, 5, 1)) == [falls.old]
    assert best_fall(cast.manager, since=date(2020, 5, 2)) == []


def test_the_index_lets_through_exactly_what_visible_to_does(cast, units, file):
    for unit in (units.alder, units.birch, units.larch, None):
        file(unit=unit)
        file(unit=unit, officers_only=True)
    index = current_index()
    for user in (cast.nurse, cast.manager, cast.officer, cast.south_officer, cast.admin):
        rows = index.allowed(scope_of(user), Filters()).nonzero()[0]
        assert {index.event_id(row) for row in rows} == {event.pk for event in visible_to(user)}


def test_an_index_that_followed_edits_equals_one_built_afresh(cast, file, term, settings):
    first, _, third, _ = [file(code) for code in ("ST13", "ST14", "ST19", "ST13")]
    for event, added, removed in [(first, "ST19", "ST13"), (third, "ST15", "ST19"), (first, "ST13", "ST19")]:
        current_index()
        retag_event(user=cast.officer, event=event, add=[term(added)], remove=[term(removed)])
    followed = scores_of_falls()

    shutil.rmtree(settings.DATA_DIR / "index")

    assert len(followed) == 4
    assert scores_of_falls() == followed


def test_searches_go_on_while_the_index_is_compacted_and_lose_no_edit(
    cast, file, term, settings, monkeypatch
):
    first, second, _ = [file(code) for code in ("ST13", "ST14", "ST19")]
    generation = current_index().snapshot.generation
    record_change(first.pk, erases=True)
    assert current_index().snapshot.generation == generation
    copy_live_rows = StoredIndex._without_superseded_rows

    def copy_while_others_work(stored, snapshot):
        copied = copy_live_rows(stored, snapshot)
        retag_event(user=cast.officer, event=second, add=[term("ST13")], remove=[term("ST14")])
        file("ST13")
        assert len(scores_of_falls()) == 3
        return copied

    monkeypatch.setattr(StoredIndex, "_without_superseded_rows", copy_while_others_work)
    compacted = tidy_index()
    scores = scores_of_falls()

    assert compacted.snapshot.generation != generation
    assert not list(settings.DATA_DIR.glob(f"index/{generation}*"))
    shutil.rmtree(settings.DATA_DIR / "index")
    assert scores_of_falls() == scores
    assert (current_index().cases.cases_with_word == compacted.cases.cases_with_word).all()


def test_no_search_compiles_anything_after_the_warm_up(file):
    compile_kernels()
    kernels = [*vars(term_kernels).values(), *vars(text_kernels).values()]
    kernels = [kernel for kernel in kernels if hasattr(kernel, "signatures")]
    compiled = [len(kernel.signatures) for kernel in kernels]
    for _ in ("with an empty index", "with one event"):
        for measure in Measure:
            similar_to(OPERATOR, "A fall", FALL, Options(measure=measure))
        file("ST13")
    assert [len(kernel.signatures) for kernel in kernels] == compiled


def test_a_merge_counts_at_once_and_rewrites_no_annotation(cast, file, term):
    query = file("ST13")
    old = file("ST94")
    assert ranked(cast.officer, query) == []

    with released_at_once(cast.admin):
        retire_term(curator=cast.admin, term=term("ST94"), replaced_by=term("ST13"))

    assert ranked(cast.officer, query) == [old]
    assert term("ST94").pk in old.term_ids()


def test_the_index_lags_from_a_change_until_the_next_search(file):
    file("ST13")
    current_index()
    file("ST13")
    assert index_lag().changes > 0

    current_index()

    assert index_lag().changes == 0


def test_an_index_that_differs_from_the_database_is_reported_and_rebuilt(units, file):
    event = file("ST13")
    current_index()
    Event.objects.filter(pk=event.pk).update(unit=units.birch)

    assert index_problems() == ["The search index was wrong about 1 events. It will be built afresh."]
    assert index_problems() == []
