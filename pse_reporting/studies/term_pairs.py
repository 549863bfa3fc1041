"""The rating study of Pakhomov et al. (2010): pairs of terms, a continuous scale and a time limit."""

from collections.abc import Collection, Sequence
from random import Random

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.matching.text.related_terms import relatedness
from pse_reporting.studies.models import Pair, Study
from pse_reporting.studies.running import invite_raters
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Axis, Term
from similarity.relatedness import METHODS

SCALE = 1_000
TermPair = tuple[Term, Term]


def sample_term_pairs(axis: Axis, wanted: int, apart_from: Collection[TermPair] = ()) -> list[TermPair]:
    """Half are near each other in the tree, or nearly all would be unrelated. No measure's score is used."""
    terms, random = catalogue(), Random()
    graph = terms.graph[axis.name]
    codes = [code for code, term in graph.terms.items() if not term.retired]
    taken, pairs = {frozenset(pair) for pair in apart_from}, list[TermPair]()
    for _ in range(50 * wanted if codes else 0):
        first = random.choice(codes)
        parents = graph.terms[first].parents
        near = [*parents, *(each.code for parent in parents for each in graph.offered_children(parent))]
        pair = (
            terms.term(axis.name, first),
            terms.term(axis.name, random.choice(near if near and len(pairs) % 2 else codes)),
        )
        if len(pairs) < wanted and pair[0] != pair[1] and frozenset(pair) not in taken:
            taken.add(frozenset(pair))
            pairs.append(pair)
    return pairs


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
    require(officer, Permission.REVIEW)
    model, graph = relatedness(), catalogue().graph
    if len(pairs) < 3:
        raise ValidationError("A study needs at least three pairs.")
    try:
        scores = (
            [model.between(graph, *((term.axis.name, term.code) for term in pair)) for pair in pairs]
            if model
            else []
        )
    except KeyError:
        scores = []
    if not scores:
        raise ValidationError("The worker has not caught up with the taxonomy yet. Try again in a minute.")
    study = Study.objects.create(
        title=title, kind=kind, owner=officer, methods=list(METHODS), seconds=seconds, opened_on=today()
    )
    Pair.objects.bulk_create(
        [Pair(study=study, first=a, second=b, scores=own) for (a, b), own in zip(pairs, scores, strict=True)]
        + [Pair(study=study, first=a, second=b, practice=True) for a, b in practice]
    )
    audit.record(officer, "study.opened", study)
    invite_raters(officer=officer, study=study, users=raters)
    return study
