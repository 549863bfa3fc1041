"""Storing a handler's answers, and those that a reporter gives after filing."""

from collections.abc import Collection

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.models import Answer, Event, Report, Status
from pse_reporting.events.questions.checking import (
    Sent,
    check_one_wording_each,
    checked_answers_of_reporter,
    checked_values,
)
from pse_reporting.events.questions.situations import Answers, Situation, overlaid, values_by_question
from pse_reporting.reviews.answers.asking import answers_of, situation_of
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.stored_sets import address_of


def answer_questions(
    *, user: User, event: Event, answers: Sent, version: int | None = None, requested: Collection[str] = ()
) -> bool:
    """Give, correct or, with a blank, withdraw answers. Returns whether any was different.

    `requested` names the sets that were asked for by their keys, if the questions are theirs.
    """
    with handling(user, event, version, for_specialists_too=True):
        return store_handlers_answers(user, event, answers, requested)


def store_handlers_answers(user: User, event: Event, sent: Sent, requested: Collection[str] = ()) -> bool:
    """For use within `handling`. An answer goes if it only followed from another that has now changed."""
    if not sent:
        return False
    check_one_wording_each(sent)
    before = answers_of(event)
    after = overlaid(before, _checked(sent, before))
    situation = situation_of(event, requested=requested)
    no_longer_asked = _addresses(situation.questions(before)) - _addresses(situation.questions(after))
    after = {question: after[question] for question in after if address_of(question) not in no_longer_asked}

    changed = [question for question in {**before, **after} if before.get(question) != after.get(question)]
    if not changed:
        return False
    if event.status == Status.CLOSED:
        _keep_required_answers(situation, before, after)
    event.answers.filter(question__in=changed, report=None).delete()
    event.answers.filter(question__in=changed).update(overruled=True)
    Answer.objects.bulk_create(
        Answer(event=event, question=question, value=value, answered_by=user)
        for question in changed
        for value in after.get(question, ())
    )
    event.version += 1
    event.save(update_fields=["version"])
    lines = [f"{one.text} {_in_words(before, one)} → {_in_words(after, one)}" for one in changed]
    audit.record(user, "event.answered", event, ["answers"], "\n".join(lines))
    return True


def _keep_required_answers(situation: Situation, before: Answers, after: Answers) -> None:
    """A closed event's answer can be corrected, but taking it away would undo the check at closing."""
    withdrawn = _addresses(before) - _addresses(after)
    for question in situation.questions(after):
        if address_of(question) in withdrawn and question.required and not situation.requested:
            raise ValidationError(f"“{question.text}” must have an answer while the event is closed.")


def _checked(sent: Sent, stored: Answers) -> dict[Question, list[str]]:
    """An answer that is left as it was is not checked again, since redaction may have changed it."""
    checked = {}
    for question, texts in sent.items():
        is_untouched = stored.get(question) == ([texts] if isinstance(texts, str) else list(texts))
        checked[question] = stored[question] if is_untouched else checked_values(question, texts)
    return checked


def _addresses(questions: Collection[Question]) -> set[tuple[str, str]]:
    return {address_of(question) for question in questions}


def _in_words(answers: Answers, question: Question) -> str:
    return "; ".join(answers.get(question, ["no answer"]))


def add_reporters_answers(*, report: Report, answers: Sent) -> None:
    """Like the report, they leave no audit row and cannot be changed. A handler's own answer stands."""
    checked = checked_answers_of_reporter(answers)
    event = report.event
    with changing(event, by=None):
        told = _addresses(values_by_question(Answer.objects.filter(report=report)))
        new = {question: values for question, values in checked.items() if address_of(question) not in told}
        if not new:
            raise NothingChangedError("There was no new answer to send.")
        handlers_own = _addresses(answers_of(event))
        Answer.objects.bulk_create(
            Answer(
                event=event,
                report=report,
                question=question,
                value=value,
                overruled=address_of(question) in handlers_own,
            )
            for question, values in new.items()
            for value in values
        )
        # Before the first look, they are simply part of the report.
        event.has_reply |= event.triaged_on is not None
        event.version += 1  # Whoever is about to close it has not read them.
        event.save(update_fields=["has_reply", "version"])
