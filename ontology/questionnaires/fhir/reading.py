"""Reading a file that holds a Questionnaire, or a Bundle of them."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass

from ontology.questionnaires.checking import QuestionSetError
from ontology.questionnaires.fhir import urls
from ontology.questionnaires.fhir.choices import ValueSets, value_sets_among
from ontology.questionnaires.fhir.elements import Element, parse_resource, quoted
from ontology.questionnaires.fhir.items import Items
from ontology.questionnaires.fhir.rules import rule_of
from ontology.questionnaires.values import QuestionSet

MAX_SETS = 500
MAX_QUESTIONS_A_FILE = 5_000
MAX_CHOICES_A_FILE = 200_000

_LONGEST_STEM = 40
_DIGEST_LENGTH = 8


@dataclass(frozen=True)
class LoadedSet:
    """A set from a file, with `remarks` on whatever it does not ask just as the file has it.

    `is_our_own` says that the file has our key for it, and so also says all that our extensions can.
    """

    value: QuestionSet
    remarks: tuple[str, ...]
    is_our_own: bool


def read_questionnaires(data: bytes) -> list[LoadedSet]:
    """Take a file's bytes, and return its sets, which have yet to pass `check_question_set`.

    Raises `QuestionSetError` if it is too big, nested too deeply or not such a file.
    """
    resources = _resources_in(parse_resource(data))
    questionnaires = [resource for resource in resources if resource.text("resourceType") == "Questionnaire"]
    if not questionnaires:
        raise QuestionSetError(["The Bundle holds no Questionnaire."])
    if len(questionnaires) > MAX_SETS:
        raise QuestionSetError([f"A file can hold {MAX_SETS} questionnaires. Split it."])
    value_sets = value_sets_among(resources)
    loaded = [_read(questionnaire, value_sets) for questionnaire in questionnaires]
    _check_as_a_whole([each.value for each in loaded])
    return loaded


def _resources_in(outermost: Element) -> list[Element]:
    if outermost.text("resourceType") == "Bundle":
        return [entry.child("resource") for entry in outermost.children("entry")]
    return [outermost]


def _read(questionnaire: Element, shared_value_sets: ValueSets) -> LoadedSet:
    if questionnaire.children("modifierExtension"):
        questionnaire.refuse("changes the meaning in a way that is not known here", "modifierExtension")
    items = Items(
        questionnaire, {**shared_value_sets, **value_sets_among(questionnaire.children("contained"))}
    )
    url = questionnaire.text("url")
    name = questionnaire.text("title") or questionnaire.text("name") or questionnaire.text("id") or url
    own_key = _own_key(questionnaire)
    if not own_key and not items.groups:
        questionnaire.refuse("has no questions")
    key = own_key or _key_made_from(url or questionnaire.text("id") or name)
    value = QuestionSet(
        key=key,
        name=name or "Questionnaire",
        groups=items.groups,
        description=questionnaire.text("description"),
        url="" if url == urls.own_url(key) else url,
        applies=rule_of(questionnaire, {}),
        on_request=questionnaire.extension(urls.ON_REQUEST).flag("valueBoolean"),
        retired=questionnaire.text("status") == "retired",
    )
    return LoadedSet(value, tuple(items.remarks), is_our_own=bool(own_key))


def _own_key(questionnaire: Element) -> str:
    for identifier in questionnaire.children("identifier"):
        if identifier.text("system") == urls.SET_KEYS:
            return identifier.text("value")
    return ""


def _key_made_from(identity: str) -> str:
    """It is the same each time, and the digest keeps it from being that of some other set."""
    words = re.findall(r"[a-z0-9]+", identity.rpartition("/")[2].lower())
    stem = "-".join(words)[:_LONGEST_STEM] or "set"
    return f"{stem}-{hashlib.sha256(identity.encode()).hexdigest()[:_DIGEST_LENGTH]}"


def _check_as_a_whole(sets: list[QuestionSet]) -> None:
    uses = Counter(question_set.key for question_set in sets)
    for question_set in sets:
        if uses[question_set.key] > 1:
            raise QuestionSetError([f"The file has {quoted(question_set.name)} more than once."])
    questions = [question for question_set in sets for question in question_set.questions()]
    choice_count = sum(len(question.choices) for question in questions)
    if len(questions) > MAX_QUESTIONS_A_FILE or choice_count > MAX_CHOICES_A_FILE:
        limits = f"{MAX_QUESTIONS_A_FILE:,} questions and {MAX_CHOICES_A_FILE:,} choices"
        raise QuestionSetError([f"A file can hold {limits}. Split it."])
