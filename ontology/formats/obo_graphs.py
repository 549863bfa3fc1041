"""OBO Graphs, the JSON form of the OBO ontologies."""

import json
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from ontology.formats.parsed import REPLACED_BY, TITLES, Draft, FormatError, short_id
from ontology.graph import Term

_IS_A = ("is_a", "rdfs:subClassOf", "http://www.w3.org/2000/01/rdf-schema#subClassOf")
_THING = ("owl:Thing", "http://www.w3.org/2002/07/owl#Thing")


def read_obo_graphs(text: str) -> list[Draft]:
    try:
        return [_draft(json.loads(text)["graphs"])]
    except json.JSONDecodeError as error:
        raise FormatError(f"This JSON file is damaged at line {error.lineno}: {error.msg}.") from None
    except RecursionError:
        raise FormatError("This JSON file is nested too deeply.") from None
    except (AttributeError, LookupError, TypeError, ValueError):
        raise FormatError("This JSON file is not OBO Graphs, with graphs of nodes and edges.") from None


def _draft(graphs: Any) -> Draft:
    parents = defaultdict(list)
    for graph in graphs:
        for edge in graph.get("edges") or ():
            if edge["pred"] in _IS_A:
                parents[edge["sub"]].append(_text(edge["obj"]))
    terms: dict[str, Term] = {}
    for graph in graphs:
        for node in graph.get("nodes") or ():
            known = terms.get(node["id"])
            is_term = (node.get("type") or "CLASS") == "CLASS" and node["id"] not in _THING
            if is_term and not (known and known.label):
                terms[node["id"]] = _term(node, parents[node["id"]])
    name = _value(graphs[0].get("meta") or {}, TITLES) or short_id(_text(graphs[0].get("id")))
    return Draft(name, list(terms.values()))


def _term(node: Any, parents: list[str]) -> Term:
    meta = node.get("meta") or {}
    return Term(
        code=_text(node["id"]),
        label=_text(node.get("lbl")),
        parents=tuple(parents),
        definition=_text((meta.get("definition") or {}).get("val")),
        synonyms=tuple(_text(synonym.get("val")) for synonym in meta.get("synonyms") or ()),
        retired=meta.get("deprecated") in (True, "true"),
        replaced_by=_value(meta, REPLACED_BY),
    )


def _value(meta: Any, predicates: Collection[str]) -> str:
    values = meta.get("basicPropertyValues") or ()
    return next((_text(value.get("val")) for value in values if value.get("pred") in predicates), "")


def _text(value: object) -> str:
    if not isinstance(value, str | None):
        raise TypeError
    return value or ""
