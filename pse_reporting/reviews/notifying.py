"""Notices about events, reviews and actions. Each is a fixed sentence and a link."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from pse_reporting.accounts.models import Role, User
from pse_reporting.events.models import Event, Report
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.models import Notice
from pse_reporting.notices.notifying import give_notices, notify
from pse_reporting.reviews.models import Action, Deadline, Review

_DUTY_NAME_LENGTH = 150  # It leaves a notice room for the rest of its sentence.

Subject = Event | Deadline | Review | Action


def tell(user_ids: Collection[int], about: Subject, key: str, text: str, *, urgent: bool = False) -> None:
    """The same `key` tells each person once."""
    if user_ids:
        notify(_people(user_ids), key, text, _links_to(about)[0], urgent=urgent)


def tell_owners(actions: Collection[Action], key: str, text: str) -> None:
    """Each owner is told of their own action, once for the same `key`."""
    give_notices(
        Notice(user=action.owner, key=f"{key} {action.pk}", text=text, path=_paths_of(action)[0])
        for action in actions
    )


def tell_of_duty(user_ids: Collection[int], event: Event, key: str, name: str, state: str) -> None:
    """The notice names the duty. Its mail does not, since that would say what kind of event it was."""
    text = f"“{Truncator(name).chars(_DUTY_NAME_LENGTH)}” {state}."
    notify(_people(user_ids), key, text, Link(Page.EVENT, event.pk), mailed_text=f"A duty {state}.")


def tell_of_inbox(user_ids: Collection[int], key: str, text: str) -> None:
    notify(_people(user_ids), key, text, Link(Page.INBOX))


def tell_outsiders(users: Collection[User], key: str, text: str) -> None:
    """For those who may not open the event, but must find someone who can."""
    notify(users, key, text, Link(Page.NOTICES), urgent=True)


def administrators() -> list[User]:
    return list(User.objects.with_role(Role.ADMINISTRATOR))


def people_told_of(*subjects: Subject) -> QuerySet[User]:
    paths = [path for subject in subjects for path in _paths_of(subject)]
    return User.objects.filter(notices__path__in=paths).distinct()


def withdraw_notices(about: Subject, *, but_for: Collection[int]) -> None:
    """A link that has stopped working would show that something is being kept from its reader."""
    Notice.objects.filter(path__in=_paths_of(about)).exclude(user__in=but_for).delete()


def withdraw_notices_before_deleting(events: Collection[Event]) -> None:
    """Every notice that leads to these events, or to the reports, reviews and actions that go with them."""
    reviews = Review.objects.filter(events__in=events).distinct()
    actions = Action.objects.filter(Q(review__in=reviews) | Q(event__in=events))
    subjects: list[Subject] = [*events, *reviews, *actions]
    paths = [Link(Page.OWN_REPORT, report.pk).path() for report in Report.objects.filter(event__in=events)]
    for subject in subjects:
        paths += _paths_of(subject)
    Notice.objects.filter(path__in=paths).delete()


def _people(user_ids: Collection[int]) -> QuerySet[User]:
    return User.objects.filter(pk__in=user_ids)


def _paths_of(subject: Subject) -> list[str]:
    return [link.path() for link in _links_to(subject)]


def _links_to(subject: Subject) -> list[Link]:
    if isinstance(subject, Event):
        return [Link(Page.TRIAGE, subject.pk), Link(Page.EVENT, subject.pk)]
    if isinstance(subject, Deadline):
        return [Link(Page.EVENT, subject.event_id)]
    if isinstance(subject, Review):
        return [Link(Page.REVIEW, subject.pk)]
    return [Link(Page.CORRECTIVE_ACTION, subject.pk)]
