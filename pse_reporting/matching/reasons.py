"""Why two cases match, in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.text import get_text_list

from ontology import Tags
from pse_reporting.taxonomy.queries import Catalogue
from similarity.ranking import Match


@dataclass(frozen=True)
class Reason:
    axis: str
    shared_terms: list[str]
    shared_ancestors: list[str]

    @property
    def sentence(self) -> str:
        parts = [
            f"{verb} {get_text_list([f'“{label}”' for label in labels], 'and')}"
            for verb, labels in (("involve", self.shared_terms), ("come under", self.shared_ancestors))
            if labels
        ]
        return f"Both {', and '.join(parts)}."


def reasons(catalogue: Catalogue, query: Tags, term_ids: Iterable[int], match: Match) -> list[Reason]:
    """One reason for each axis that adds to the score."""
    theirs = catalogue.tags(term_ids)
    found = []
    for axis, score in match.axes.items():
        terms, ancestors = catalogue.graph[axis].in_common(query[axis], theirs.get(axis, ()))
        if score and (terms or ancestors):
            found.append(Reason(axis, [term.label for term in terms], [term.label for term in ancestors]))
    return found
