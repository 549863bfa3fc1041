"""Storing the sets of a FHIR file: all of them, or none."""

from dataclasses import dataclass, replace
from graphlib import CycleError

from django.core.exceptions import ValidationError
from django.db import transaction

from ontology.questionnaires import Question, QuestionSet, QuestionSetError, in_order_of_asking
from ontology.questionnaires.fhir import LoadedSet, read_questionnaires
from ontology.questionnaires.values import ALWAYS, MAX_NAME_LENGTH
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.questions.saving_sets import save_question_set
from pse_reporting.taxonomy.stored_sets import lock_sets, stored_sets

_MOST_PROBLEMS_NAMED = 20


@dataclass(frozen=True)
class Outcome:
    """What became of one of a file's sets."""

    value: QuestionSet
    version: int | None  # It is None if the set was stored already, just as it is.
    remarks: tuple[str, ...]

    def __str__(self) -> str:
        name = self.value.name
        if self.version is None:
            return f"“{name}” is unchanged."
        done = f"Added “{name}”." if self.version == 1 else f"“{name}” is now version {self.version}."
        is_always_asked = self.value.applies == ALWAYS and not (self.value.on_request or self.value.retired)
        return f"{done} It applies to every event." if is_always_asked else done


def load_question_sets(*, curator: Actor, data: bytes) -> list[Outcome]:
    """A set that is stored already gets a new version, if the file has it otherwise."""
    require(curator, Permission.CURATE)
    try:
        loaded = {each.value.key: each for each in read_questionnaires(data)}
        in_order = in_order_of_asking(each.value for each in loaded.values())
    except QuestionSetError as error:
        raise ValidationError(error.problems) from error
    except CycleError as error:
        raise ValidationError("Two sets cannot each wait for an answer from the other.") from error
    with transaction.atomic():
        lock_sets()
        return [_store(curator, loaded[value.key]) for value in in_order]


def _store(curator: Actor, loaded: LoadedSet) -> Outcome:
    value = loaded.value if loaded.is_our_own else _with_what_was_chosen_here(loaded.value)
    try:
        version = save_question_set(curator=curator, value=value).version
    except NothingChangedError:
        version = None
    except ValidationError as error:
        name = value.name[:MAX_NAME_LENGTH]
        problems = error.messages[:_MOST_PROBLEMS_NAMED]
        raise ValidationError([f"“{name}” cannot be loaded, so nothing was changed.", *problems]) from error
    return Outcome(value, version, loaded.remarks)


def _with_what_was_chosen_here(value: QuestionSet) -> QuestionSet:
    """Another maker's file cannot say which events a set is for, nor who is asked. An update keeps both."""
    stored = stored_sets().values.get(value.key)
    if stored is None:
        return value
    stored_questions = {question.link_id: question for question in stored.questions()}
    groups = []
    for group in value.groups:
        questions = [_asked_as(stored_questions.get(one.link_id, one), one) for one in group.questions]
        groups.append(replace(group, questions=tuple(questions)))
    applies = stored.applies if value.applies == ALWAYS else value.applies
    return replace(value, groups=tuple(groups), applies=applies, on_request=stored.on_request)


def _asked_as(stored: Question, question: Question) -> Question:
    return replace(question, asked_of=stored.asked_of, prefill=stored.prefill)
