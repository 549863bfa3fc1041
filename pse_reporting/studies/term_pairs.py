"""The rating study of Pakhomov et al. (2010): pairs of terms, a continuous scale and a time limit."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from random import Random

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.matching.text.related_terms import relatedness
from pse_reporting.studies.access import pairs_in_order
from pse_reporting.studies.models import Pair, Rater, Study
from pse_reporting.studies.progress import first_unrated_position
from pse_reporting.studies.running import invite_raters, rate_pair
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Axis, Term
from similarity.relatedness import METHODS

# A rating is a place on a scale from 0 to this.
SCALE = 1_000
FEWEST_PAIRS = 3
# A small axis may not have as many pairs as are wanted, so the sampling gives up in the end.
_DRAWS_A_PAIR = 50
_LONGEST_LATENCY_MS = 10**8
_WORKER_IS_BEHIND = "The worker has not caught up with the taxonomy yet. Try again in a minute."

TermPair = tuple[Term, Term]


class Timing(Enum):
    """What became of an answer that was given against the clock."""

    IN_TIME = auto()
    MISSED = auto()
    OUT_OF_TURN = auto()


def sample_term_pairs(axis: Axis, wanted: int, apart_from: Collection[TermPair] = ()) -> list[TermPair]:
    """Half are near each other in the tree, or nearly all would be unrelated. No measure's score is used."""
    terms = catalogue()
    codes = [code for code, term in terms.graph[axis.name].terms.items() if not term.retired]
    if not codes:
        return []
    random = Random()
    taken = {frozenset(pair) for pair in apart_from}
    pairs: list[TermPair] = []
    for _ in range(_DRAWS_A_PAIR * wanted):
        first_code = random.choice(codes)
        partner_codes = codes
        if len(pairs) % 2 == 1:
            partner_codes = _parents_and_siblings(terms, axis, first_code) or codes
        first = terms.term(axis.name, first_code)
        second = terms.term(axis.name, random.choice(partner_codes))
        in_any_order = frozenset([first, second])
        if first != second and in_any_order not in taken:
            taken.add(in_any_order)
            pairs.append((first, second))
        if len(pairs) == wanted:
            break
    return pairs


def _parents_and_siblings(terms: Catalogue, axis: Axis, code: str) -> list[str]:
    graph = terms.graph[axis.name]
    parents = graph.terms[code].parents
    near = list(parents)
    for parent in parents:
        near += [sibling.code for sibling in graph.offered_children(parent)]
    return near


def open_sampled_term_study(
    *,
    officer: User,
    title: str,
    kind: str,
    axis: Axis,
    count: int,
    given_pairs: Sequence[TermPair],
    practice_count: int,
    seconds: float,
    raters: Collection[User],
) -> Study:
    """Start a study of the given pairs, or else of a sample from the axis. Practice pairs are sampled."""
    pairs = given_pairs or sample_term_pairs(axis, count)
    practice = sample_term_pairs(axis, practice_count, apart_from=pairs)
    return open_term_study(
        officer=officer,
        title=title,
        kind=kind,
        pairs=pairs,
        practice=practice,
        seconds=seconds,
        raters=raters,
    )


@transaction.atomic
def open_term_study(
    *,
    officer: User,
    title: str,
    kind: str,
    pairs: Sequence[TermPair],
    practice: Sequence[TermPair],
    seconds: float,
    raters: Collection[User],
) -> Study:
    """Start a study of these pairs, and freeze each measure's score for them."""
    require(officer, Permission.REVIEW)
    _require_two_terms_in_each([*pairs, *practice])
    if len(pairs) < FEWEST_PAIRS:
        raise ValidationError("A study needs at least three pairs.")
    scores = _scores_of(pairs)
    study = Study.objects.create(
        title=title, kind=kind, owner=officer, methods=list(METHODS), seconds=seconds, opened_on=today()
    )
    rows = []
    for (first, second), own_scores in zip(pairs, scores, strict=True):
        rows.append(Pair(study=study, first=first, second=second, scores=own_scores))
    for first, second in practice:
        rows.append(Pair(study=study, first=first, second=second, practice=True))
    Pair.objects.bulk_create(rows)
    audit.record(officer, "study.opened", study)
    invite_raters(officer=officer, study=study, users=raters)
    return study


def _require_two_terms_in_each(pairs: Sequence[TermPair]) -> None:
    """A term that was merged stands for the one that replaced it."""
    terms = catalogue()
    for first, second in pairs:
        term = terms.current(first.pk)
        if term == terms.current(second.pk):
            message = f"“{term}” is paired with itself. Give two different terms on each line."
            raise ValidationError({"pairs": message})


def _scores_of(pairs: Sequence[TermPair]) -> list[dict[str, float]]:
    model = relatedness()
    if model is None:
        raise ValidationError(_WORKER_IS_BEHIND)
    graph = catalogue().graph
    try:
        return [
            model.between(graph, (first.axis.name, first.code), (second.axis.name, second.code))
            for first, second in pairs
        ]
    except KeyError:
        # One of the terms is newer than the model.
        raise ValidationError(_WORKER_IS_BEHIND) from None


def rate_against_the_clock(*, rater: Rater, pair_id: int, value: int | None, latency_ms: int) -> Timing:
    """Record the answer to the rater's next pair, since a pair is judged only once.

    The browser measures the latency, so that the network's time does not count. It is 0 if unknown.
    """
    pairs = pairs_in_order(rater)
    position = first_unrated_position(rater, pairs)
    if position is None or pairs[position - 1].pk != pair_id:
        return Timing.OUT_OF_TURN
    pair = pairs[position - 1]
    latency_ms = min(latency_ms, _LONGEST_LATENCY_MS)
    time_limit_ms = 1000 * (rater.study.seconds or 0)
    if value is None or latency_ms > time_limit_ms:
        rate_pair(rater=rater, pair=pair, value=None, latency_ms=latency_ms or None)
        return Timing.MISSED
    rate_pair(rater=rater, pair=pair, value=min(value, SCALE), latency_ms=latency_ms or None)
    return Timing.IN_TIME
