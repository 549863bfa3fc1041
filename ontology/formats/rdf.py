"""Reading OWL classes and SKOS concepts, from Turtle or RDF/XML."""

from collections import defaultdict

from ontology.formats.parsed import (
    FORMER_IDS,
    OBO,
    OBO_IN_OWL,
    OWL,
    OWN,
    RDF,
    RDFS,
    REPLACED_BY,
    SKOS,
    TITLES,
    ParsedAxis,
    add_to_its_axis,
    short_id,
)
from ontology.formats.rdf_facts import (
    BASE_OF_RELATIVE_ADDRESSES,
    Fact,
    Subjects,
    facts_in_rdf_xml,
    facts_in_turtle,
    values,
)
from ontology.formats.rdf_indirection import stated_directly
from ontology.graph import Term

_TYPE = f"{RDF}type"
_TERM_TYPES = {f"{SKOS}Concept", f"{OWL}Class", f"{RDFS}Class", f"{OWL}DeprecatedClass"}
_LABELS = (f"{SKOS}prefLabel", f"{RDFS}label")
_DEFINITIONS = (f"{SKOS}definition", f"{OBO}IAO_0000115")
_SYNONYMS = (
    f"{SKOS}altLabel",
    f"{OWN}synonym",
    f"{OBO_IN_OWL}hasExactSynonym",
    f"{OBO_IN_OWL}hasNarrowSynonym",
    f"{OBO_IN_OWL}hasBroadSynonym",
    f"{OBO_IN_OWL}hasRelatedSynonym",
)


def read_rdf_xml(text: str) -> list[ParsedAxis]:
    """Take RDF/XML, and return its axes, of which a foreign file has one. Raises FormatError."""
    return _axes_with_terms(stated_directly(facts_in_rdf_xml(text)))


def read_turtle(text: str) -> list[ParsedAxis]:
    """Take Turtle, and return its axes, of which a foreign file has one. Raises FormatError."""
    return _axes_with_terms(stated_directly(facts_in_turtle(text)))


def _axes_with_terms(subjects: Subjects) -> list[ParsedAxis]:
    axes = _own_axes(subjects) or {"": ParsedAxis(_title(subjects))}
    claimed_by = defaultdict(list)
    for address, facts in subjects.items():
        for child in values(facts, f"{SKOS}narrower"):
            claimed_by[child].append(address)
    for address, facts in subjects.items():
        if _is_term(address, facts):
            schemes = values(facts, f"{SKOS}inScheme") or values(facts, f"{SKOS}topConceptOf")
            term = _term(address, facts, claimed_by[address])
            add_to_its_axis(term, axes, schemes, former_ids=values(facts, *FORMER_IDS))
    return list(axes.values())


def _own_axes(subjects: Subjects) -> dict[str, ParsedAxis]:
    axes = {}
    for address, facts in subjects.items():
        kind = _best_value(facts, f"{OWN}kind")
        if kind:
            name = _best_value(facts, *_LABELS)
            question = _best_value(facts, f"{OWN}question")
            axes[address] = ParsedAxis(name, kind=kind, question=question, is_own=True)
    return axes


def _title(subjects: Subjects) -> str:
    for kind in (f"{OWL}Ontology", f"{SKOS}ConceptScheme"):
        addresses = [address for address, facts in subjects.items() if kind in values(facts, _TYPE)]
        if len(addresses) == 1:
            (address,) = addresses
            title = _best_value(subjects[address], *TITLES, *_LABELS)
            return title or short_id(address.removeprefix(BASE_OF_RELATIVE_ADDRESSES))
    return ""


def _is_term(address: str, facts: list[Fact]) -> bool:
    if address.startswith((OWL, RDFS, SKOS)):
        return False
    types = _TERM_TYPES.intersection(values(facts, _TYPE))
    links = values(facts, f"{SKOS}broader", f"{RDFS}subClassOf", f"{SKOS}topConceptOf")
    return bool(types or links)


def _term(address: str, facts: list[Fact], claimed_by: list[str]) -> Term:
    """`claimed_by` has the concepts which list this one as narrower."""
    label = _best_value(facts, *_LABELS)
    # Every class is a subclass of itself, and reasoners say so.
    superclasses = [parent for parent in values(facts, f"{RDFS}subClassOf") if parent != address]
    return Term(
        code=address,
        label=label,
        parents=(*values(facts, f"{SKOS}broader"), *superclasses, *claimed_by),
        definition=_best_value(facts, *_DEFINITIONS),
        synonyms=_synonyms(facts, label),
        hint=_best_value(facts, f"{OWN}hint"),
        solutions=tuple(values(facts, f"{OWN}solution")),
        retired=_is_deprecated(facts),
        replaced_by=_best_value(facts, *REPLACED_BY),
    )


def _synonyms(facts: list[Fact], label: str) -> tuple[str, ...]:
    """Those in English or in the language of the label."""
    label_languages = {fact.language for fact in facts if fact.predicate in _LABELS and fact.value == label}
    synonyms = [fact for fact in facts if fact.predicate in _SYNONYMS]
    return tuple(fact.value for fact in synonyms if _is_english(fact) or fact.language in label_languages)


def _is_deprecated(facts: list[Fact]) -> bool:
    flag = _best_value(facts, f"{OWL}deprecated").strip().lower()
    return flag in ("true", "1") or f"{OWL}DeprecatedClass" in values(facts, _TYPE)


def _best_value(facts: list[Fact], *predicates: str) -> str:
    """One value: in English if there is one, and then by the order of the predicates."""

    def rank(fact: Fact) -> tuple[bool, int, str]:
        return not _is_english(fact), predicates.index(fact.predicate), fact.language

    candidates = [fact for fact in facts if fact.predicate in predicates]
    if not candidates:
        return ""
    return min(candidates, key=rank).value


def _is_english(fact: Fact) -> bool:
    """Text with no language is taken to be English."""
    return fact.language.partition("-")[0] in ("", "en")
