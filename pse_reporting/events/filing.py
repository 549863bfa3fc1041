"""Filing a report as a new event, once however often it is sent."""

import re
import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.events.attachments.cleaning import CleanFile
from pse_reporting.events.attachments.storing import store_attachment
from pse_reporting.events.changes import record_change
from pse_reporting.events.good_care import flag_if_more_than_good_care
from pse_reporting.events.models import (
    SERIOUS_HARMS,
    Annotation,
    Answer,
    Event,
    Identity,
    Person,
    Report,
    ReportedPerson,
    Reporter,
    Source,
)
from pse_reporting.events.people.first_people import check_other_people, people_told_of, take_in_people
from pse_reporting.events.priority import priority, worrying_words
from pse_reporting.events.questions.checking import Sent, checked_answers_of_reporter
from pse_reporting.events.questions.situations import Answers, values_by_question
from pse_reporting.events.reporters.receipts import (
    CODE_ALPHABET,
    Receipt,
    find_receipt,
    receipt_code,
    receipt_digest,
)
from pse_reporting.events.routes.marks import flag_concerns
from pse_reporting.events.tagging import check_term_count
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.unit_terms import terms_given_by

FILING = "filing"

_REFERENCE_PREFIX = "PSE-"
_REFERENCE_LENGTH = 8
EVENT_REFERENCE = re.compile(rf"\b{_REFERENCE_PREFIX}[0-9A-Z]{{{_REFERENCE_LENGTH}}}\b", re.IGNORECASE)
_FIELDS_SET_BY_FILING = ("id", "event", "filed_on", "filed_at")


class KeyUsedError(ValidationError):
    """An earlier try arrived, with other answers. The reporter must know before a second is filed."""

    def __init__(self, earlier: Receipt) -> None:
        super().__init__(
            f"An earlier version did arrive, marked {earlier.report.identity}. Its receipt code "
            f"is {earlier.code}. This version is not filed: send it again to file it as a separate report."
        )


@dataclass(frozen=True)
class _Filing:
    """All that a reporter has sent. An anonymous one has no user and no name."""

    report: Report
    terms: Collection[Term]
    answers: Answers
    user: User | None
    name: str
    other_people: Sequence[ReportedPerson]
    uploads: Sequence[CleanFile]


def file_report(
    *,
    user: User | None,
    key: UUID,
    report: Report,
    terms: Collection[Term] = (),
    name: str = "",
    answers: Sent | None = None,
    other_people: Sequence[ReportedPerson] = (),
    uploads: Sequence[CleanFile] = (),
) -> Receipt:
    """Store a report as a new event, once for each random `key`. The key itself is stored nowhere."""
    report.identity = report.identity or default_identity(signed_in=user is not None, name=name)
    if report.identity == Identity.ANONYMOUS:
        user = None
        name = ""
    elif not (user or name or report.told_by):
        raise ValidationError({"name": "Give your name, sign in, or choose to be anonymous."})
    check_term_count(terms)
    report.clean_fields(exclude=["event"])
    check_other_people(other_people)
    checked_answers = checked_answers_of_reporter(answers or {})
    filing = _Filing(report, terms, checked_answers, user, name, other_people, uploads)

    code = receipt_code(key)
    report.receipt_digest = receipt_digest(code)
    with transaction.atomic():
        # Look first, under a lock: PostgreSQL logs a failed INSERT with its text and its time.
        counters.lock(FILING)
        earlier = find_receipt(code)
        if earlier is None:
            _store(filing)
            return Receipt(code, report, is_new=True)
    if not (_says_the_same(earlier.report, filing) and _has_the_same_reporter(earlier.report, filing)):
        raise KeyUsedError(earlier)
    return earlier


@transaction.atomic
def take_by_phone(*, officer: User, **filing: Any) -> Receipt:
    """File for a caller, who is the reporter. The other arguments are those of `file_report`."""
    require(officer, Permission.REVIEW)
    receipt = file_report(user=None, **filing)
    if receipt.is_new:
        audit.record(officer, "report.taken", receipt.report.event, detail="Took this report by phone.")
    return receipt


def default_identity(*, signed_in: bool, name: str) -> Identity:
    """For a reporter who has not said who may know their name."""
    if signed_in:
        return Identity.NAMED
    return Identity.CONFIDENTIAL if name else Identity.ANONYMOUS


def _says_the_same(earlier: Report, resent: _Filing) -> bool:
    earlier_tags = earlier.event.annotations.filter(source=Source.REPORTER)
    earlier_answers = values_by_question(earlier.answers.all())
    return (
        _reported_values(earlier) == _reported_values(resent.report)
        and {tag.term_id for tag in earlier_tags} == {term.pk for term in resent.terms}
        and earlier_answers == resent.answers
        and _details_of(earlier.other_people.all()) == _details_of(resent.other_people)
        and all(earlier.attachments.filter(data=upload.data).exists() for upload in resent.uploads)
    )


def _details_of(people: Iterable[ReportedPerson]) -> list[dict[str, object]]:
    return [person.details() for person in people]


def _reported_values(report: Report) -> list[object]:
    fields = [field for field in Report._meta.fields if field.name not in _FIELDS_SET_BY_FILING]
    return [field.value_from_object(report) for field in fields]


def _has_the_same_reporter(earlier: Report, resent: _Filing) -> bool:
    if not hasattr(earlier, "reporter"):
        return not (resent.user or resent.name)
    if resent.user:
        return earlier.reporter.user == resent.user
    return earlier.reporter.user is None and earlier.reporter.name == resent.name


def _store(filing: _Filing) -> None:
    report = filing.report
    report.filed_on = report.filed_on or today()
    report.filed_at = timezone.now() if _may_keep_the_time(report) else None
    people = people_told_of(report, filing.other_people)
    report.event = _start_event(report, filing.terms, people)
    report.save()
    _store_people(report, people, filing.other_people)
    Answer.objects.bulk_create(
        Answer(event=report.event, report=report, question=question, value=value)
        for question, values in filing.answers.items()
        for value in values
    )
    if filing.user or filing.name:
        name = filing.user.name if filing.user else filing.name
        Reporter.objects.create(report=report, user=filing.user, name=name)
    _store_first_tags(report, filing.terms)
    for upload in filing.uploads:
        store_attachment(report, upload)
    if _may_keep_the_time(report):
        audit.record(filing.user, "report.filed", report.event)
    record_change(report.event.pk)


def _may_keep_the_time(report: Report) -> bool:
    """A time of day, which every audit row has, could give away any reporter but a named one."""
    return report.identity == Identity.NAMED


def _start_event(report: Report, terms: Collection[Term], people: Sequence[Person]) -> Event:
    letters = [secrets.choice(CODE_ALPHABET) for _ in range(_REFERENCE_LENGTH)]
    text = f"{report.narrative} {report.immediate_action}"
    event = Event(
        reference=_REFERENCE_PREFIX + "".join(letters),
        flagged_words=worrying_words(text),
        **report.circumstances(),
    )
    take_in_people(event, people)
    event.harm_graded_by = Source.REPORTER if event.harm else ""
    # Retention and unlinking ask the report for its own grade, which is only its first person's.
    event.was_graded_serious = event.harm in SERIOUS_HARMS and report.harm not in SERIOUS_HARMS
    flag_concerns(event, text, terms)
    flag_if_more_than_good_care(event)
    event.priority = priority(event)
    event.save()
    return event


def _store_people(report: Report, people: Sequence[Person], as_told: Sequence[ReportedPerson]) -> None:
    for person in people:
        person.event = report.event
    Person.objects.bulk_create(people)
    ReportedPerson.objects.bulk_create(ReportedPerson(report=report, **told.details()) for told in as_told)


def _store_first_tags(report: Report, terms: Collection[Term]) -> None:
    """The reporter's terms, and the unit's own on each axis that the reporter left empty."""
    event = report.event
    tags = [Annotation(event=event, term=term, source=Source.REPORTER) for term in dict.fromkeys(terms)]
    tagged_axis_ids = {term.axis_id for term in terms}
    for term in terms_given_by(report.unit):
        if term.axis_id not in tagged_axis_ids:
            tags.append(Annotation(event=event, term=term, source=Source.UNIT))
    Annotation.objects.bulk_create(tags)
