"""Terms that are alike or related: for warning of near-duplicates, proposing parents and
widening a search."""

import uuid
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from pse_reporting.matching.models import StoredRelatedness, TermMatrix
from pse_reporting.matching.text.loaded_models import reader
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term
from similarity.relatedness import NEAR_DUPLICATE, Relatedness

_LEAST_RELATED = 0.4


def relatedness() -> Relatedness | None:
    """None until the worker has built the first."""
    stamp = StoredRelatedness.objects.values_list("stamp", flat=True).first()
    return _relatedness_at(stamp) if stamp else None


@lru_cache(maxsize=1)
def _relatedness_at(stamp: uuid.UUID) -> Relatedness:
    return Relatedness.from_bytes(bytes(StoredRelatedness.objects.get().data))


def terms_like_text(axis: str, text: str, top: int) -> list[tuple[str, float]]:
    model = relatedness()
    with suppress(KeyError):  # an axis that is newer than the model
        return model.like_text(axis, text, reader(), top) if model else []
    return []


def near_duplicates(axis: str, label: str) -> list[Term]:
    found = terms_like_text(axis, label, 3) if label else []
    return [catalogue().term(axis, code) for code, score in found if score >= NEAR_DUPLICATE]


def likely_parents(axis: str, label: str) -> list[Term]:
    """The parents of the terms that are most like it, and those terms themselves if they have none."""
    terms = catalogue()
    found = terms_like_text(axis, label, 3) if label else []
    codes = dict.fromkeys(parent for code, _ in found for parent in terms.term(axis, code).parents or [code])
    return [terms.term(axis, code) for code in codes]


def related_terms(chosen: Sequence[Term], limit: int = 6) -> list[Term]:
    """The nearest by the tree and the counts, and by wording and use."""
    terms, model, best = catalogue(), relatedness(), Counter[int]()
    for matrix in TermMatrix.objects.filter(axis__in={term.axis_id for term in chosen}):
        for term in chosen:
            best |= Counter(dict(matrix.nearest.get(str(term.pk), [])))
    for term in chosen:
        with suppress(KeyError):  # a term that is newer than the model
            found = model.like_term(term.axis.name, term.code, limit) if model else []
            best |= Counter(
                {terms.ids[term.axis.name, code]: score for code, score in found if score >= _LEAST_RELATED}
            )
    accepted = terms.accepted.terms
    related = (accepted[term_id] for term_id, _ in best.most_common() if term_id in accepted)
    return [term for term in related if term not in chosen and not term.retired][:limit]
