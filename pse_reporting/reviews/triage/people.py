"""Adding, correcting and removing the people of an event. Its harm follows theirs, as in any regrade."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.harm import is_graded, is_worse, own_grade
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import SERIOUS_HARMS, Affected, Event, Person
from pse_reporting.events.people.absence import may_be_reportable
from pse_reporting.events.people.first_people import affected_among
from pse_reporting.events.people.following import set_grades
from pse_reporting.events.people.grades import (
    HARM_FIELDS,
    harm_of_people,
    harm_of_person,
    is_harm,
    persons_harm_to_act_on,
)
from pse_reporting.events.people.wording import changes_in_words, person_in_words
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage.grading import REASON_NEEDED, accept_grades, take_own_grade
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.reviews.triage.routing import Team

_REASON_FOR_ANOTHER_PERSON = "Another person has been added to the event."


def add_person(
    *, user: User, event: Event, details: Mapping[str, Any], reason: str = "", version: int | None = None
) -> Person:
    with handling(user, event, version) as scope:
        is_officer = scope.oversees(event)
        person = Person(event=event, **details)
        if not person.role:
            raise ValidationError({"role": "Say whether they are a patient, staff, a visitor or a witness."})
        _check(person)
        with _following_people(user, event, reason or _REASON_FOR_ANOTHER_PERSON, is_officer=is_officer):
            person.save()
            _record(user, event, f"Added a person. {person_in_words(person)}.", reason)
        if not is_officer:
            _tell_officers_of_news(event, Person(), person)
    return person


def correct_person(
    *, user: User, person: Person, changes: Mapping[str, Any], reason: str = "", version: int | None = None
) -> bool:
    """`version` is the event's. Returns whether any of the values was different."""
    event = person.event
    with handling(user, event, version) as scope:
        is_officer = scope.oversees(event)
        before = _as_stored(person)
        person.refresh_from_db(fields=[*before.details(), "unaccepted_harm"])
        changes = {name: value for name, value in changes.items() if before.details()[name] != value}
        if not changes:
            return False
        if not is_officer and changes.keys() & fields_for_officers(before):
            raise PermissionDenied
        _apply(person, changes, is_officer=is_officer)
        _check(person)
        if _is_regraded(before, person) and not reason.strip():
            raise ValidationError({"reason": REASON_NEEDED})
        with _following_people(user, event, reason, is_officer=is_officer):
            person.save()
            _record(user, event, f"Corrected a person. {changes_in_words(before, person)}", reason)
        if not is_officer:
            _tell_officers_of_news(event, before, person)
    return True


def remove_person(*, officer: User, person: Person, reason: str, version: int | None = None) -> None:
    """For someone who was entered twice, or by mistake."""
    event = person.event
    with handling(officer, event, version, as_officer=True):
        stored = _as_stored(person)
        if not Person.objects.filter(event=event).exclude(pk=stored.pk).exists():
            raise ValidationError("This is the event's only person. Correct their details instead.")
        if not reason.strip():
            raise ValidationError({"reason": "Say why they are removed."})
        with _following_people(officer, event, reason, is_officer=True):
            stored.delete()
            _record(officer, event, f"Removed a person. {person_in_words(stored)}.", reason)


def fields_for_officers(person: Person) -> set[str]:
    """A manager may fill in who someone is, but not change it, since that could end a duty of candour."""
    fields = set()
    if person.role or persons_harm_to_act_on(person) in SERIOUS_HARMS:
        fields.add("role")
    if person.reference:
        fields.add("reference")
    return fields


def _as_stored(person: Person) -> Person:
    stored = Person.objects.filter(pk=person.pk).first()
    if stored is None:
        raise editing.NothingChangedError("Someone has removed this person from the event.")
    return stored


def _apply(person: Person, changes: Mapping[str, Any], *, is_officer: bool) -> None:
    grades = {name: value for name, value in changes.items() if name in HARM_FIELDS}
    if grades:
        set_grades(person, grades, is_officer=is_officer)
    for name, value in changes.items():
        setattr(person, name, value)


def _check(person: Person) -> None:
    person.clean_fields(exclude=["event"])


def _is_regraded(before: Person, after: Person) -> bool:
    return is_graded(harm_of_person(before)) and harm_of_person(before) != harm_of_person(after)


@contextmanager
def _following_people(user: User, event: Event, reason: str, *, is_officer: bool) -> Iterator[None]:
    """When the caller has changed the event's people, give it their harm and say whom it affected."""
    before = list(Person.objects.filter(event=event))
    old_harm = event.harm
    yield
    after = list(Person.objects.filter(event=event))
    event.was_graded_serious |= harm_of_people(after) in SERIOUS_HARMS
    event.version += 1
    event.save()
    editing.apply(user, event, {"affected": _affected(event, before, after)})
    take_own_grade(user, event, _own_grade(event, before, after), reason, is_officer=is_officer)
    has_weighed_the_harm = event.harm != old_harm or _any_waits(before)
    if is_officer and has_weighed_the_harm and not _any_waits(after):
        accept_grades(user, event)
        event.save(update_fields=["unaccepted_harm"])


def _own_grade(event: Event, before: list[Person], after: list[Person]) -> str:
    """An event that affected nobody keeps its "No harm" when it gains a witness."""
    if harm_of_people(before) or harm_of_people(after):
        return harm_of_people(after)
    return own_grade(event)


def _affected(event: Event, before: list[Person], after: list[Person]) -> str:
    is_belied = event.affected == Affected.NOBODY and is_harm(harm_of_people(after))
    if is_belied or affected_among(before) != affected_among(after):
        return affected_among(after)
    return event.affected


def _any_waits(people: list[Person]) -> bool:
    return any(person.unaccepted_harm for person in people)


def _record(user: User, event: Event, what: str, reason: str) -> None:
    detail = f"{what}\nReason: {reason}" if reason else what
    audit.record(user, "event.changed", event, ["people"], detail)


def _tell_officers_of_news(event: Event, before: Person, after: Person) -> None:
    """What a manager has recorded may need an officer, though the event's own harm does not show it."""
    news = _news_for_officers(event, before, after)
    if not news:
        return
    counted = event.counted_as
    Event.objects.filter(pk__in=[event.pk, counted.pk]).update(awaits_officer=True)
    officers = Team.around(counted).officers_of(counted)
    tell(officers, counted, f"people {event.pk} {event.version}", news)


def _news_for_officers(event: Event, before: Person, after: Person) -> str:
    if may_be_reportable(after) and not may_be_reportable(before):
        return "A member of staff has been off work for more than seven days. That may be reportable."
    if after.unaccepted_harm and not before.unaccepted_harm and not event.unaccepted_harm:
        return "A manager has graded a person's serious harm down. Please accept that, or grade it yourself."
    harm = harm_of_person(after)
    if harm in SERIOUS_HARMS and is_worse(harm, than=persons_harm_to_act_on(before)):
        others = Person.objects.filter(event__in=counted_together(event)).exclude(pk=after.pk)
        is_the_worst = all(is_worse(harm, than=persons_harm_to_act_on(other)) for other in others)
        if not is_the_worst:  # Otherwise the event's alert says it.
            return "Another person has come to serious harm in an event."
    return ""
