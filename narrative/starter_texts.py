"""The model-written examples that come with the package."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from narrative.words import hashes
from ontology import Axis, Tags, Taxonomy, starter_taxonomy
from ontology.tables import read_table


@dataclass(frozen=True)
class StarterText:
    """A fictional report with its starter term `codes`. Reports with one `failure` tell the same one."""

    narrative: str
    codes: tuple[str, ...]
    failure: str


@cache
def starter_texts() -> list[StarterText]:
    """Return every example. Those that are no telling of a listed failure have none."""
    data = (files("narrative") / "data" / "starter_examples.csv").read_bytes()
    table = read_table(data, {"narrative": (), "terms": (), "failure": ()}, ["terms"])
    return [StarterText(row["narrative"], row.list("terms"), row["failure"]) for row in table.rows]


def starter_examples(taxonomy: Taxonomy) -> list[tuple[str, Tags]]:
    """Take a taxonomy, and return the examples that a suggester learns from, as (text, tags) pairs.

    One telling of each failure is enough, since the embedder has learned from the others. There are no
    examples unless the taxonomy is the starter one or has grown from it: it must still have at least half
    of the starter terms that reporters are asked for.
    """
    starter = _starter_axes()
    starter_terms = _labelled_terms(starter)
    still_there = starter_terms & _labelled_terms(taxonomy)
    if 2 * len(still_there) < len(starter_terms):
        return []

    shared_axes = starter.keys() & taxonomy.keys()
    codes_by_axis = {name: _codes_that_mean_the_same(starter[name], taxonomy[name]) for name in shared_axes}
    examples: list[tuple[str, Tags]] = []
    for text in _one_telling_of_each_failure():
        tags = {}
        for name, codes in codes_by_axis.items():
            tags[name] = [code for code in text.codes if code in codes]
        examples.append((text.narrative, tags))
    return examples


@cache
def _starter_axes() -> Taxonomy:
    return {name: axis for name, axis in starter_taxonomy().items() if axis.kind.asked_of_reporter}


def _codes_that_mean_the_same(starter: Axis, own: Axis) -> set[str]:
    """A hospital may have given its own term a code that a later starter term has. The words then differ."""
    codes = set()
    for code in starter.terms.keys() & own.terms.keys():
        first = starter.terms[code]
        second = own.terms[code]
        has_same_definition = bool(first.definition) and first.definition == second.definition
        if has_same_definition or not set(hashes(first.label)).isdisjoint(hashes(second.label)):
            codes.add(code)
    return codes


def _one_telling_of_each_failure() -> list[StarterText]:
    first_tellings: dict[str, StarterText] = {}
    for text in starter_texts():
        first_tellings.setdefault(text.failure or text.narrative, text)
    return list(first_tellings.values())


def _labelled_terms(taxonomy: Taxonomy) -> set[tuple[str, str, str]]:
    return {(name, term.code, term.label) for name, axis in taxonomy.items() for term in axis.terms.values()}
