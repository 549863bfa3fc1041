"""Terms that are alike or related: near-duplicates, likely parents, and terms to widen a search with."""

import uuid
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pse_reporting.matching.models import StoredRelatedness, TermMatrix
from pse_reporting.matching.text.loaded_models import reader
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term
from similarity.relatedness import NEAR_DUPLICATE, Relatedness

_LEAST_RELATED = 0.4
_TERMS_LIKE_A_LABEL = 3


def relatedness() -> Relatedness | None:
    """The model of how closely terms go together, or None until the worker has built the first."""
    stamp = StoredRelatedness.objects.values_list("stamp", flat=True).first()
    return _relatedness_at(stamp) if stamp else None


@lru_cache(maxsize=1)
def _relatedness_at(stamp: uuid.UUID) -> Relatedness:
    """The stamp is only the cache's key."""
    return Relatedness.from_bytes(bytes(StoredRelatedness.objects.get().data))


def terms_like_text(axis: str, text: str, top: int) -> list[tuple[str, float]]:
    """The code and the score of the axis's terms that are most like the text."""
    model = relatedness()
    if model is None:
        return []
    try:
        return model.like_text(axis, text, reader(), top)
    except KeyError:
        # The axis is newer than the model.
        return []


def near_duplicates(axis: str, label: str) -> list[Term]:
    """The terms that seem to mean the same as a new label."""
    alike = _terms_like_label(axis, label)
    return [catalogue().term(axis, code) for code, score in alike if score >= NEAR_DUPLICATE]


def likely_parents(axis: str, label: str) -> list[Term]:
    """The parents of the terms that are most like a new label, or those terms if they have none."""
    terms = catalogue()
    parent_codes: list[str] = []
    for code, _score in _terms_like_label(axis, label):
        parent_codes += terms.term(axis, code).parents or [code]
    return [terms.term(axis, code) for code in dict.fromkeys(parent_codes)]


def _terms_like_label(axis: str, label: str) -> list[tuple[str, float]]:
    return terms_like_text(axis, label, _TERMS_LIKE_A_LABEL) if label else []


def related_terms(chosen: Sequence[Term], limit: int = 6) -> list[Term]:
    """The offered terms that are nearest to any of those chosen, the nearest first."""
    best_scores: dict[int, float] = {}
    for term_id, score in [*_near_in_the_tree(chosen), *_near_in_wording_and_use(chosen, limit)]:
        if score > best_scores.get(term_id, 0):
            best_scores[term_id] = score

    accepted = catalogue().accepted.terms
    related = []
    for term_id in sorted(best_scores, key=lambda term_id: best_scores[term_id], reverse=True):
        term = accepted.get(term_id)
        if term and term not in chosen and not term.retired:
            related.append(term)
    return related[:limit]


def _near_in_the_tree(chosen: Sequence[Term]) -> Iterator[tuple[int, float]]:
    for matrix in TermMatrix.objects.filter(axis__in={term.axis_id for term in chosen}):
        for term in chosen:
            yield from matrix.nearest.get(str(term.pk), [])


def _near_in_wording_and_use(chosen: Sequence[Term], limit: int) -> list[tuple[int, float]]:
    model = relatedness()
    if model is None:
        return []
    term_ids = catalogue().ids
    near = []
    for term in chosen:
        axis = term.axis.name
        try:
            alike = model.like_term(axis, term.code, limit)
            near += [(term_ids[axis, code], score) for code, score in alike if score >= _LEAST_RELATED]
        except KeyError:
            # The taxonomy has changed since the model was built.
            continue
    return near
