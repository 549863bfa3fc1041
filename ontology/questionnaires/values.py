"""A set of questions, its groups, and the rules for when each is asked, after FHIR's Questionnaire."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, NamedTuple

MAX_KEY_LENGTH = 100
MAX_NAME_LENGTH = 200
MAX_LINK_ID_LENGTH = 255
MAX_TEXT_LENGTH = 500
MAX_HELP_LENGTH = 5_000
MAX_ANSWER_LENGTH = 500
MAX_UNIT_LENGTH = 50
MAX_QUESTIONS = 500
MAX_CHOICES = 1_000


class AnswerType(StrEnum):
    CHOICE = "choice"
    SEVERAL_CHOICES = "several_choices"
    YES_NO = "yes_no"
    NUMBER = "number"
    DATE = "date"
    TEXT = "text"

    @property
    def has_choices(self) -> bool:
        return self in (AnswerType.CHOICE, AnswerType.SEVERAL_CHOICES)

    @property
    def is_ordered(self) -> bool:
        return self in (AnswerType.NUMBER, AnswerType.DATE)


class AskedOf(StrEnum):
    REPORTER = "reporter"
    HANDLER = "handler"


class Operator(StrEnum):
    ANSWERED = "answered"
    UNANSWERED = "unanswered"
    IS = "="
    IS_NOT = "!="
    MORE_THAN = ">"
    AT_LEAST = ">="
    LESS_THAN = "<"
    AT_MOST = "<="

    @property
    def takes_a_value(self) -> bool:
        return self not in (Operator.ANSWERED, Operator.UNANSWERED)

    @property
    def needs_an_order(self) -> bool:
        return self.takes_a_value and self not in (Operator.IS, Operator.IS_NOT)


class TermCode(NamedTuple):
    axis: str
    code: str


@dataclass(frozen=True)
class Condition:
    """A test of an earlier answer. `value` is written as an answer is stored, so a choice is its label."""

    link_id: str
    operator: Operator = Operator.IS
    value: str = ""
    set_key: str = ""  # It is blank for a question of the same set.


@dataclass(frozen=True)
class Applies:
    """When something is asked. Each part that is given must hold, so with none it is always asked.

    One of the kinds is enough, as is one of the terms and one of the harms.
    """

    kinds: tuple[str, ...] = ()
    terms: tuple[TermCode, ...] = ()
    harms: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    any_condition: bool = False  # One of the conditions is enough.

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Applies":
        """The opposite of `as_json`."""
        conditions = [
            Condition(part["link_id"], Operator(part["operator"]), part["value"], part["set_key"])
            for part in stored.get("conditions", ())
        ]
        return cls(
            kinds=tuple(stored.get("kinds", ())),
            terms=tuple(TermCode(*term) for term in stored.get("terms", ())),
            harms=tuple(stored.get("harms", ())),
            conditions=tuple(conditions),
            any_condition=stored.get("any_condition", False),
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "kinds": list(self.kinds),
            "terms": [list(term) for term in self.terms],
            "harms": list(self.harms),
            "conditions": [asdict(condition) for condition in self.conditions],
            "any_condition": self.any_condition,
        }


ALWAYS = Applies()


@dataclass(frozen=True)
class Choice:
    """An answer is stored as the label. The code and its system are for files that go to other programs."""

    label: str
    code: str = ""
    system: str = ""


@dataclass(frozen=True)
class Question:
    link_id: str  # It names the question within its set, however the wording changes.
    text: str
    type: AnswerType = AnswerType.TEXT
    choices: tuple[Choice, ...] = ()
    help: str = ""
    unit: str = ""
    whole_number: bool = False
    asked_of: AskedOf = AskedOf.HANDLER
    required: bool = False  # before closing
    prefill: str = ""  # It names what can be read from the report as a likely answer.
    applies: Applies = ALWAYS


@dataclass(frozen=True)
class Group:
    """Questions under one heading. A group with no title shows no heading."""

    link_id: str
    title: str = ""
    questions: tuple[Question, ...] = ()
    applies: Applies = ALWAYS


@dataclass(frozen=True)
class QuestionSet:
    key: str  # It names the set in files and in other sets' conditions.
    name: str
    groups: tuple[Group, ...] = ()
    description: str = ""
    url: str = ""  # The canonical address that its file gave it.
    applies: Applies = ALWAYS
    on_request: bool = False  # It never applies by itself, but only where it is asked for by its key.
    retired: bool = False

    def questions(self) -> Iterator[Question]:
        for group in self.groups:
            yield from group.questions

    def rules(self) -> Iterator[Applies]:
        """Its own, and those of its groups and questions."""
        yield self.applies
        for group in self.groups:
            yield group.applies
        for question in self.questions():
            yield question.applies

    def depends_on(self) -> set[str]:
        """The keys of the other sets whose answers it tests."""
        keys = {condition.set_key for rule in self.rules() for condition in rule.conditions}
        return keys - {"", self.key}
