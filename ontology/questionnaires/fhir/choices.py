"""Reading a question's choices: its own options, or a value set that is in the same file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ontology.questionnaires.fhir import urls
from ontology.questionnaires.fhir.elements import Element
from ontology.questionnaires.values import MAX_CHOICES, Choice

_YES_NO = "http://terminology.hl7.org/CodeSystem/v2-0136"
_YES_NO_DONT_KNOW = (
    Choice("Yes", "Y", _YES_NO),
    Choice("No", "N", _YES_NO),
    Choice("Don't know", "asked-unknown", "http://terminology.hl7.org/CodeSystem/data-absent-reason"),
)

ValueSets = Mapping[str, tuple[Choice, ...]]  # by each address that a question can give


def value_sets_among(resources: Iterable[Element]) -> ValueSets:
    """Take resources of any type, and return the choices of those that are value sets."""
    value_sets: dict[str, tuple[Choice, ...]] = {}
    for resource in resources:
        if resource.text("resourceType") == "ValueSet":
            choices = _told_apart(_expanded(resource) or _composed(resource))
            for address in (
                f"#{resource.text('id')}",
                f"ValueSet/{resource.text('id')}",
                resource.text("url"),
            ):
                value_sets[address] = choices
    return value_sets


def choices_of(item: Element, value_sets: ValueSets) -> tuple[Choice, ...]:
    """Take a question's item, and return its choices. It has none if its value set is somewhere else."""
    address, _, _version = item.text("answerValueSet").partition("|")
    if not address:
        choices = _told_apart([_option(option) for option in item.children("answerOption")])
    elif address in value_sets:
        choices = value_sets[address]
    elif address.startswith("#"):
        item.refuse("names a value set that the questionnaire does not contain", "answerValueSet")
    else:
        choices = _YES_NO_DONT_KNOW if address == urls.YES_NO_DONT_KNOW else ()
    if len(choices) > MAX_CHOICES:
        item.refuse(f"has more than {MAX_CHOICES:,} choices")
    return choices


def coded_choice(coding: Element, system: str = "") -> Choice:
    """Take a Coding, or a concept with its `system`, and return it as a choice."""
    label = coding.text("display").strip() or coding.text("code").strip()
    return Choice(label, coding.text("code"), coding.text("system") or system)


def _option(option: Element) -> Choice:
    if option.has("valueCoding"):
        return coded_choice(option.child("valueCoding"))
    if option.has("valueInteger"):
        return Choice(option.number("valueInteger"))
    reference = option.child("valueReference")
    label = option.text("valueString") or option.text("valueDate") or option.text("valueTime")
    return Choice((label or reference.text("display") or reference.text("reference")).strip())


def _expanded(value_set: Element) -> list[Choice]:
    choices = []
    waiting = value_set.child("expansion").children("contains")[::-1]
    while waiting:
        concept = waiting.pop()
        if concept.has("code") and not concept.flag("abstract"):
            choices.append(coded_choice(concept))
        waiting += concept.children("contains")[::-1]
    return choices


def _composed(value_set: Element) -> list[Choice]:
    """One that takes in a whole code system or another value set does not list all of its choices."""
    compose = value_set.child("compose")
    if not all(part.has("concept") for part in compose.children("include")):
        return []
    excluded = {(choice.system, choice.code) for choice in _concepts(compose.children("exclude"))}
    included = _concepts(compose.children("include"))
    return [choice for choice in included if (choice.system, choice.code) not in excluded]


def _concepts(parts: list[Element]) -> Iterator[Choice]:
    for part in parts:
        for concept in part.children("concept"):
            yield coded_choice(concept, part.text("system"))


def _told_apart(choices: list[Choice]) -> tuple[Choice, ...]:
    """An answer is stored as its label, so two codes with one label each get their code after it."""
    distinct = list(dict.fromkeys(choices))
    uses = Counter(choice.label for choice in distinct)
    told_apart = []
    for choice in distinct:
        needs_its_code = uses[choice.label] > 1 and choice.code
        told_apart.append(
            replace(choice, label=f"{choice.label} ({choice.code})") if needs_its_code else choice
        )
    return tuple(told_apart)
