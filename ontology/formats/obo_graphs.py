"""Reading OBO Graphs, the JSON form of the OBO ontologies."""

import json
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from ontology.formats.parsed import (
    FORMER_IDS,
    OWL,
    RDFS,
    REPLACED_BY,
    TITLES,
    FormatError,
    OtherFormatError,
    ParsedAxis,
    short_id,
)
from ontology.graph import Term

_IS_A = ("is_a", "rdfs:subClassOf", f"{RDFS}subClassOf")
_THING = ("owl:Thing", f"{OWL}Thing")


def read_obo_graphs(text: str) -> list[ParsedAxis]:
    """Take a JSON file's text, and return a list of its one axis. Raises FormatError."""
    try:
        graphs = json.loads(text)["graphs"]
        return [_axis(graphs)]
    except json.JSONDecodeError as error:
        raise FormatError(f"This JSON file is damaged at line {error.lineno}: {error.msg}.") from None
    except RecursionError:
        raise FormatError("This JSON file is nested too deeply.") from None
    except (AttributeError, LookupError, TypeError, ValueError):
        raise OtherFormatError("This JSON file is not OBO Graphs, with graphs of nodes and edges.") from None


def _title(graph: Any) -> str:
    meta = graph.get("meta") or {}
    return _property(meta, TITLES) or short_id(_text(graph.get("id")))


def _axis(graphs: Any) -> ParsedAxis:
    axis = ParsedAxis(name=_title(graphs[0]))
    parents = _parents_by_id(graphs)
    for identifier, node in _term_nodes_by_id(graphs).items():
        former_ids = _properties(node.get("meta") or {}, FORMER_IDS)
        axis.add(_term(node, parents[identifier]), former_ids)
    return axis


def _term_nodes_by_id(graphs: Any) -> dict[str, Any]:
    nodes: dict[str, Any] = {}
    for graph in graphs:
        for node in graph.get("nodes") or ():
            identifier = node["id"]
            # One graph may only mention a term that another defines.
            is_defined_already = identifier in nodes and nodes[identifier].get("lbl")
            if _is_term(node) and not is_defined_already:
                nodes[identifier] = node
    return nodes


def _parents_by_id(graphs: Any) -> defaultdict[str, list[str]]:
    parents = defaultdict(list)
    for graph in graphs:
        for edge in graph.get("edges") or ():
            if edge["pred"] in _IS_A:
                parents[edge["sub"]].append(_text(edge["obj"]))
        for definition in graph.get("logicalDefinitionAxioms") or ():
            for genus in definition.get("genusIds") or ():
                parents[definition["definedClassId"]].append(_text(genus))
    return parents


def _is_term(node: Any) -> bool:
    node_type = node.get("type") or "CLASS"
    return node_type == "CLASS" and node["id"] not in _THING


def _term(node: Any, parents: list[str]) -> Term:
    meta = node.get("meta") or {}
    definition = meta.get("definition") or {}
    synonyms = meta.get("synonyms") or ()
    return Term(
        code=_text(node["id"]),
        label=_text(node.get("lbl")),
        parents=tuple(parents),
        definition=_text(definition.get("val")),
        synonyms=tuple(_text(synonym.get("val")) for synonym in synonyms),
        retired=meta.get("deprecated") in (True, "true"),
        replaced_by=_property(meta, REPLACED_BY),
    )


def _property(meta: Any, predicates: Collection[str]) -> str:
    return next(iter(_properties(meta, predicates)), "")


def _properties(meta: Any, predicates: Collection[str]) -> list[str]:
    stated = meta.get("basicPropertyValues") or ()
    return [_text(value.get("val")) for value in stated if value.get("pred") in predicates]


def _text(value: object) -> str:
    if not isinstance(value, str | None):
        raise TypeError
    return value or ""
