import shutil
from datetime import date, timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.jobs.leases import LeaseLostError, lease
from pse_reporting.jobs.models import Job
from pse_reporting.matching.feedback import weights
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.models import Vote
from pse_reporting.matching.search.index import Filters, current_index
from pse_reporting.matching.search.similar import Options, ballot_for, similar_to, similar_to_event
from pse_reporting.matching.text.related_terms import related_terms
from pse_reporting.scheduler.tasks import sweep
from pse_reporting.taxonomy.drafting import released_at_once, retire_term

FALL = {"Safety target": ["ST13"]}


def ranked(user, event, **options):
    return [case.event for case in similar_to_event(user, event, Options(**options)).ranked]


def vote(voter, event, match, agrees):
    return vote_on_match(
        voter=voter, event=event, match=match, agrees=agrees, ballot=ballot_for(event, match)
    )


def test_a_match_is_explained_in_words_with_what_was_done(cast, file, publish, browser):
    publish("ST12", events=[file("ST14", "CF30", immediate_action="Sensor mat fitted")])
    file("ST19")
    page = browser(cast.officer).text(f"/events/{file('ST13', 'CF30').pk}/")
    for words in (
        "Both come under “Patient falls”.",
        "Both involve “Night”.",
        "Sensor mat",
        "Low beds helped.",
    ):
        assert words in page


def test_sharing_only_a_ward_is_no_precedent(cast, file, browser):
    file("ST19", narrative="Insulin late")
    page = browser(cast.officer).text(f"/events/{file('ST13').pk}/")
    assert "No close precedent" in page
    assert "Insulin late" not in page


def test_common_solutions_name_the_cases_behind_them(cast, file, publish, term, browser):
    events = [file("ST13") for _ in range(3)]
    publish("ST13", events=events[:2])
    retag_event(user=cast.officer, event=events[0], add=[term("AP01")])
    page = browser(cast.officer).text("/search/", terms=term("ST13").pk).partition(">Common solutions<")[2]
    lesson, kind = (
        page[page.index(title) :].partition("</details>")[0] for title in ("Low beds", term("AP01").label)
    )
    assert [event.reference in lesson for event in events] == [True, True, False]
    assert [event.reference in kind for event in events] == [True, False, False]
    assert term("ST13").solutions[0] in page


def test_permissions_and_filters_apply_before_the_top_is_cut(cast, units, file):
    old = file("ST13", occurred_on=date(2020, 5, 1), harm="severe")
    birch = file("ST13", unit=units.birch, occurred_on=date(2021, 1, 1))
    for _ in range(12):
        file("ST13", unit=units.larch)

    def first(user, **filters):
        return [
            case.event for case in similar_to(user, "", FALL, Options(1, filters=Filters(**filters))).ranked
        ]

    assert first(cast.manager) == [old]
    assert first(cast.officer) == first(OPERATOR, unit_id=units.birch.pk) == [birch]
    assert first(OPERATOR, harm="severe") == first(OPERATOR, until=date(2020, 5, 1)) == [old]
    assert first(cast.manager, since=date(2020, 5, 2)) == []


def test_the_index_lets_through_exactly_what_visible_to_does(cast, units, file):
    for unit in (units.alder, units.birch, units.larch, None):
        file(unit=unit), file(unit=unit, officers_only=True)
    index = current_index()
    for user in vars(cast).values():
        rows = index.allowed(scope_of(user), Filters()).nonzero()[0]
        assert {index.event_id(row) for row in rows} == {event.pk for event in visible_to(user)}


def test_an_index_that_followed_edits_equals_one_built_afresh(cast, file, term, settings):
    events = [file(code) for code in ("ST13", "ST14", "ST19", "ST13")]
    for event, added, removed in [(0, "ST19", "ST13"), (2, "ST15", "ST19"), (0, "ST13", "ST19")]:
        current_index()
        retag_event(user=cast.officer, event=events[event], add=[term(added)], remove=[term(removed)])

    def scores():
        return [(case.event, case.match.score) for case in similar_to(OPERATOR, "", FALL, Options()).ranked]

    followed = scores()
    shutil.rmtree(settings.DATA_DIR / "index")
    assert len(followed) == 4
    assert scores() == followed


def test_a_merge_counts_at_once_and_rewrites_no_annotation(cast, file, term):
    query, old = file("ST13"), file("ST94")
    assert ranked(cast.officer, query) == []
    with released_at_once(cast.admin):
        retire_term(curator=cast.admin, term=term("ST94"), replaced_by=term("ST13"))
    assert ranked(cast.officer, query) == [old]
    assert term("ST94").pk in old.term_ids()


def test_votes_pin_and_rule_out_for_the_voter_and_can_be_undone(cast, file):
    query, weak, strong = file("ST13"), file("ST14"), file("ST13")
    vote(cast.officer, query, weak, True)
    assert ranked(cast.officer, query) == [weak, strong]
    vote(cast.officer, query, strong, False)
    assert ranked(cast.officer, query) == [weak]
    assert ranked(cast.manager, query) == [strong, weak]
    vote(cast.officer, query, strong, None), vote(cast.officer, query, weak, None)
    assert ranked(cast.officer, query) == [strong, weak]


def test_a_few_cases_from_below_the_top_are_shown_and_stay_put(cast, file):
    query, *_ = [file("ST13") for _ in range(20)]
    cases = similar_to_event(cast.officer, query, Options())
    assert len({case.event for case in cases.ranked + cases.further_down}) == 13
    assert similar_to_event(cast.officer, query, Options()).further_down == cases.further_down


def test_a_person_has_one_vote_a_pair_from_either_side(cast, file):
    one, other = file("ST13"), file("ST13")
    vote(cast.officer, one, other, True), vote(cast.officer, other, one, False)
    assert [each.agrees for each in Vote.objects.all()] == [False]
    assert ranked(cast.officer, one) == []


def test_a_vote_keeps_the_scores_that_were_shown(cast, file, term):
    query, match, third = file("ST13"), file("ST14"), file("ST19")
    (shown,) = similar_to_event(cast.officer, query, Options(measure="nto")).ranked
    retag_event(user=cast.officer, event=match, add=[term("ST13")])
    kept = vote_on_match(voter=cast.officer, event=query, match=match, agrees=True, ballot=shown.ballot)
    assert (kept.measure, kept.scores["Safety target"]) == ("nto", 0.5)
    with pytest.raises(ValidationError):
        vote_on_match(voter=cast.officer, event=query, match=third, agrees=True, ballot=shown.ballot)


@pytest.fixture
def taught(cast, units, file):
    """Two people who care about the contributing factor, and not about the ward."""
    query = file("ST13", "CF30")
    for _ in range(6):
        same_factor, same_ward = file("ST13", "CF30", unit=None), file("ST13", "CF02")
        vote(cast.officer, query, same_factor, True), vote(cast.officer, query, same_ward, False)
        (
            vote(cast.manager, query, same_ward, False),
            vote(cast.south_officer, same_factor, file("ST13", "CF30", unit=None), True),
        )
    sweep()
    return query


def factor_share():
    return weights.shares(weights.current_weights(), weights.weighted_axes())["Contributing factors"]


def test_the_weights_follow_the_votes_and_change_other_lists(cast, taught, file, browser):
    assert factor_share() > 0.25
    query = file("ST19", "CF12")
    same_factor, same_ward = file("ST19", "CF12", unit=None), file("ST19", "CF07")
    assert ranked(cast.officer, query) == [same_factor, same_ward]
    assert ranked(cast.officer, query, terms_only=True) == [same_ward, same_factor]
    officer = browser(cast.officer)
    assert "just moved" in officer.text("/weights/status/", seen=0)
    page = officer.text("/weights/")
    assert "Learned from 24 votes, by 3 signed-in people" in page
    assert "<strong>Yes.</strong>" in page


def test_frozen_weights_keep_votes_and_follow_them_once_resumed(cast, taught):
    learned = factor_share()
    weights.freeze_weights(officer=cast.officer)
    for each in Vote.objects.all():
        vote(each.voter, each.event, each.match, None)
    sweep()
    assert factor_share() == learned
    weights.resume_learning(officer=cast.officer)
    sweep()
    assert factor_share() == pytest.approx(1 / len(weights.weighted_axes()))


def test_a_reset_holds_and_a_roll_back_undoes_it(cast, taught):
    learned, share = weights.current_weights(), factor_share()
    weights.reset_weights(officer=cast.officer)
    sweep()
    assert factor_share() == pytest.approx(1 / len(weights.weighted_axes()))
    weights.roll_back_weights(officer=cast.officer, to=learned)
    sweep()
    assert (factor_share(), weights.current_weights().frozen) == (share, True)


def test_the_sweep_keeps_neighbours_and_the_term_matrix_current(cast, file, term, browser):
    first, second = file("ST13", occurred_on=date(2020, 1, 1)), file("ST13")
    file("ST14"), file("ST19")
    sweep(), sweep()
    assert [neighbour.other for neighbour in second.neighbours.all()] == [first]
    assert not first.neighbours.exists()
    assert "Seen before" in browser(cast.officer).text("/events/")
    related = related_terms([term("ST13")])
    assert {term("ST12"), term("ST14")} <= set(related) and term("ST19") not in related


def test_a_lease_has_one_holder_until_it_expires():
    with lease("job") as first:
        with lease("job") as second:
            assert second is None
        Job.objects.update(leased_until=timezone.now() - timedelta(minutes=1))
        with lease("job") as third, pytest.raises(LeaseLostError):
            assert third
            first.renew()
