"""Owing a report to an outside body, filling in its sheet, and recording that it went."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date

from django.core.exceptions import ValidationError

from ontology.questionnaires import AnswerError, AnswerType, Question, parse_answers
from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.models import TEXT_LIMIT, Event
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.duties.deadlines import rule_applies
from pse_reporting.reviews.duties.recording import record_deadline
from pse_reporting.reviews.duties.recording_candour import check_day
from pse_reporting.reviews.models import Deadline, DeadlineRule, OutsideReport
from pse_reporting.reviews.outside_reports.listing import REPORT_TO, report_of
from pse_reporting.reviews.outside_reports.sheets import Sheet
from pse_reporting.reviews.triage.handling import handling

LONGEST_BODY = NAME_LENGTH - len(REPORT_TO)
_USUAL_DAYS = 10


def owe_outside_report(*, officer: User, event: Event, body: str, form: str, due_on: date) -> Deadline:
    with handling(officer, event, as_officer=True):
        if not event.is_counted:
            raise ValidationError("Add it to the event that is counted, since this report owes nothing.")
        rule = _rule_for(" ".join(body.split()))
        if event.deadlines.filter(rule=rule).exists():
            raise ValidationError({"body": "This event has a report to that body already."})
        deadline = Deadline.objects.create(event=event, rule=rule, due_on=due_on)
        report = OutsideReport(deadline=deadline, body=rule.name.removeprefix(REPORT_TO), form=form)
        _save(officer, report, "outside_report.owed", f"Due on {due_on}.")
    return deadline


def _rule_for(body: str) -> DeadlineRule:
    """A new one is switched off, so that it applies only where an officer adds it."""
    if not 0 < len(body) <= LONGEST_BODY:
        raise ValidationError({"body": f"Name the body in 1 to {LONGEST_BODY} characters."})
    rules = DeadlineRule.objects.filter(kind=DeadlineRule.Kind.OUTSIDE)
    name = REPORT_TO + body
    known = rules.filter(name__iexact=name).first()
    return known or rules.create(name=name, kind=DeadlineRule.Kind.OUTSIDE, days=_USUAL_DAYS, active=False)


def withdraw_outside_report(*, officer: User, deadline: Deadline) -> None:
    """For one that was added by mistake."""
    with _editing(officer, deadline, version=None) as report:
        of_linked_reports = Deadline.objects.filter(event__duplicate_of=deadline.event, rule=deadline.rule)
        has_gone_already = of_linked_reports.exclude(done_on=None).exists()
        if deadline.rule.active and rule_applies(deadline.rule, deadline.event) and not has_gone_already:
            raise ValidationError("One of the hospital's rules asks for this report, so it stays owed.")
        _require_unsent(deadline)
        audit.record(officer, "outside_report.withdrawn", deadline.event, detail=str(report))
        unsent = of_linked_reports.filter(done_on=None)
        OutsideReport.objects.filter(deadline__in=unsent).delete()  # They would bring it back.
        deadline.delete()


def address_outside_report(
    *, officer: User, deadline: Deadline, body: str, form: str, version: int | None = None
) -> None:
    """Say who gets it, and on which questions. Answers to another form's questions are kept."""
    with _editing(officer, deadline, version) as report:
        _require_unsent(deadline)
        report.body = body
        report.form = form
        _save(officer, report, "outside_report.addressed", report.get_form_display())


def fill_in_sheet(
    *, officer: User, deadline: Deadline, answers: Mapping[str, Sequence[str]], version: int | None = None
) -> None:
    """`answers` is by link id. One that is as the event has it goes on following the event."""
    with _editing(officer, deadline, version) as report:
        _require_unsent(deadline)
        sheet = Sheet(report)
        questions = {question.link_id: question for question in sheet.questions.questions()}
        before = dict(report.answers)
        for link_id, texts in answers.items():
            if link_id not in questions:
                raise ValidationError(f"The sheet has no question “{link_id}”.")
            values = _checked(questions[link_id], texts)
            if _in_words(values) == _in_words(sheet.prefilled(questions[link_id])):
                report.answers.pop(link_id, None)
            else:
                report.answers[link_id] = values
        if report.answers == before:
            raise NothingChangedError
        _save(officer, report, "outside_report.filled_in")


def _checked(question: Question, texts: Sequence[str]) -> list[str]:
    if question.type == AnswerType.TEXT:
        text = "\n".join(texts).strip()
        TEXT_LIMIT(text)
        return [text] if text else []
    try:
        return parse_answers(question, texts)
    except AnswerError as error:
        raise ValidationError(str(error)) from None


def _in_words(values: Sequence[str]) -> list[str]:
    """A browser may change the white space of a text that nobody touched."""
    return " ".join(values).split()


def approve_identifiers(
    *, officer: User, deadline: Deadline, words: Collection[str], version: int | None = None
) -> None:
    """These flagged words stay on the sheet. The others are replaced."""
    with _editing(officer, deadline, version) as report:
        _require_unsent(deadline)
        approved = [flagged for flagged in Sheet(report).flagged if flagged in words]
        if approved == report.approved:
            raise NothingChangedError
        report.approved = approved
        _save(officer, report, "outside_report.identifiers_approved")


def record_outside_report(
    *, officer: User, deadline: Deadline, sent_on: date | None, reference: str, version: int | None = None
) -> None:
    """With no day, it is owed again. Once it has gone, its sheet no longer follows the event."""
    with _editing(officer, deadline, version) as report:
        if sent_on == deadline.done_on and reference == report.reference:
            raise NothingChangedError
        if reference and not sent_on:
            raise ValidationError({"sent_on": "Give the day that it went, as well as their reference."})
        if sent_on:
            check_day(deadline.event, sent_on, field="sent_on")
        report.reference = reference
        _save(officer, report, "outside_report.recorded", f"Their reference: {reference or 'none yet'}.")
        record_deadline(user=officer, deadline=deadline, done_on=sent_on, note="")


@contextmanager
def _editing(officer: User, deadline: Deadline, version: int | None) -> Iterator[OutsideReport]:
    """`version` is the event's."""
    event = deadline.event
    with handling(officer, event, version, as_officer=True):
        if not Deadline.objects.filter(pk=deadline.pk).exists():
            raise ValidationError("This report is no longer owed.")
        deadline.refresh_from_db()
        deadline.event = event
        yield report_of(deadline)


def _require_unsent(deadline: Deadline) -> None:
    if deadline.done_on:
        raise ValidationError("This report has gone, so its sheet stays as it was.")


def _save(officer: User, report: OutsideReport, verb: str, detail: str = "") -> None:
    report.full_clean()
    report.save()
    event = report.deadline.event
    event.version += 1
    event.save()
    audit.record(officer, verb, event, detail=f"{report}. {detail}".strip())
