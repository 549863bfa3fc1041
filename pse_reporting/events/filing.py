"""Filing a report, and finding it again by its receipt code."""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Annotation, Answer, Event, Identity, Report, Reporter, Source
from pse_reporting.events.priority import priority, worrying_words
from pse_reporting.events.reporters.receipts import _ALPHABET, Receipt, _grouped, find_receipt
from pse_reporting.events.reporters.visits import digest
from pse_reporting.events.tagging import check_term_count
from pse_reporting.jobs import counters
from pse_reporting.limits import ANSWER_LENGTH
from pse_reporting.taxonomy.models import Question, Term

FILING = "filing"


class KeyUsedError(ValidationError):
    """An earlier try arrived, with other answers. The reporter must know before a second is filed."""

    def __init__(self, earlier: Receipt) -> None:
        super().__init__(
            f"An earlier version did arrive, marked {earlier.report.identity}. Its receipt code "
            f"is {earlier.code}. This version is not filed: send it again to file it as a separate report."
        )


def file_report(
    *,
    user: User | None,
    key: UUID,
    report: Report,
    terms: Collection[Term] = (),
    name: str = "",
    answers: Mapping[Question, str] | None = None,
) -> Receipt:
    """Store a report as a new event, once for each random `key`. The key itself is stored nowhere."""
    report.identity = report.identity or default_identity(signed_in=user is not None, name=name)
    if report.identity == Identity.ANONYMOUS:
        user, name = None, ""
    elif not (user or name):
        raise ValidationError({"name": "Give your name, sign in, or choose to be anonymous."})
    check_term_count(terms)
    report.clean_fields(exclude=["event"])
    given = _checked(answers or {})
    code = _grouped("".join(_ALPHABET[byte % 32] for byte in hashlib.sha256(key.bytes).digest()[:16]))
    report.receipt_digest = digest(code)
    with transaction.atomic():
        # Look first, under a lock: PostgreSQL logs a failed INSERT with its text and its time.
        counters.lock(FILING)
        earlier = find_receipt(code)
        if earlier is None:
            _store(report, terms, user, name, given)
            return Receipt(code, report, is_new=True)
    if not (_says_the_same(earlier.report, report, terms, given) and _is_by(earlier.report, user, name)):
        raise KeyUsedError(earlier)
    return earlier


@transaction.atomic
def take_by_phone(*, officer: User, **filing: Any) -> Receipt:
    """File for a caller, who is the reporter."""
    require(officer, Permission.REVIEW)
    receipt = file_report(user=None, **filing)
    if receipt.is_new:
        audit.record(officer, "report.taken", receipt.report.event, detail="Took this report by phone.")
    return receipt


def _checked(answers: Mapping[Question, str]) -> dict[Question, str]:
    for question, value in answers.items():
        if len(value) > ANSWER_LENGTH or "\0" in value:
            raise ValidationError(f"Answer “{question.text}” in at most {ANSWER_LENGTH} ordinary characters.")
        if value and question.choices and value not in question.choices:
            raise ValidationError(f"Answer “{question.text}” with one of: {', '.join(question.choices)}.")
    return {question: value for question, value in answers.items() if value}


def _says_the_same(
    earlier: Report, resent: Report, terms: Collection[Term], answers: Mapping[Question, str]
) -> bool:
    told = earlier.event.annotations.filter(source=Source.REPORTER).values_list("term", flat=True)
    answered = {answer.question: answer.value for answer in earlier.answers.all()}
    return (
        _fields(earlier) == _fields(resent)
        and set(told) == {term.pk for term in terms}
        and answered == answers
    )


def _is_by(report: Report, user: User | None, name: str) -> bool:
    if not hasattr(report, "reporter"):
        return not (user or name)
    if user:
        return report.reporter.user == user
    return report.reporter.user is None and report.reporter.name == name


def _fields(report: Report) -> list[object]:
    ours = ("id", "event", "filed_on", "filed_at")
    return [getattr(report, field.attname) for field in Report._meta.fields if field.name not in ours]


def default_identity(*, signed_in: bool, name: str) -> Identity:
    if signed_in:
        return Identity.NAMED
    return Identity.CONFIDENTIAL if name else Identity.ANONYMOUS


def _store(
    report: Report, terms: Collection[Term], user: User | None, name: str, answers: Mapping[Question, str]
) -> None:
    named = report.identity == Identity.NAMED
    report.filed_on = report.filed_on or today()
    report.filed_at = timezone.now() if named else None
    report.event = event = Event(
        reference="PSE-" + "".join(secrets.choice(_ALPHABET) for _ in range(8)),
        harm_graded_by=Source.REPORTER if report.harm else "",
        **report.circumstances(),
    )
    event.flagged_words = worrying_words(f"{report.narrative} {report.immediate_action}")
    event.priority = priority(event)
    event.save()
    report.save()
    Answer.objects.bulk_create(Answer(report=report, question=q, value=value) for q, value in answers.items())
    if report.identity != Identity.ANONYMOUS:
        Reporter.objects.create(report=report, user=user, name=user.name if user else name)
    tagged_axes = {term.axis_id for term in terms}
    from_unit = report.unit.terms.exclude(axis__in=tagged_axes) if report.unit else []
    Annotation.objects.bulk_create(
        [Annotation(event=event, term=term, source=Source.REPORTER) for term in dict.fromkeys(terms)]
        + [Annotation(event=event, term=term, source=Source.UNIT) for term in from_unit]
    )
    if named:  # an audit row has a time, which could give any other reporter away
        audit.record(user, "report.filed", event)
    record_change(event.pk)
