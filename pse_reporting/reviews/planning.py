"""Actions: planning them, doing them and checking them."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse

from ontology import AxisKind
from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.conversation import tell_reporters
from pse_reporting.events.models import Message
from pse_reporting.jobs import counters
from pse_reporting.notices.actions import notify
from pse_reporting.reviews.models import Action, Review
from pse_reporting.reviews.reviewing import hold_review, reviews_visible_to
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue

ACTIONS = "actions"
DAYS_TO_THE_CHECK = 180
OWNERS_FIELDS = ("done_on", "evidence")
PLAN_FIELDS = ("title", "owner", "due_on", "strength", "measure", "terms", "units", "check_on")


def actions_visible_to(user: User) -> QuerySet[Action]:
    """An owner sees the action, and nothing of its review or events."""
    return Action.objects.filter(Q(owner=user) | Q(review__in=reviews_visible_to(user)))


def is_reviewer_of(user: User, action: Action) -> bool:
    return reviews_visible_to(user).filter(pk=action.review_id).exists()


def shared_subjects(review: Review) -> list[Term]:
    """What went wrong in all of its events: what an action should prevent, unless someone says otherwise."""
    terms = catalogue()
    tagged = [
        set(map(terms.current, event.term_ids())) for event in review.events.prefetch_related("annotations")
    ]
    return [term for term in set.intersection(*tagged) if term.axis.kind == AxisKind.SUBJECT]


@transaction.atomic
def plan_action(
    *, user: User, action: Action, terms: Collection[Term] = (), units: Collection[Unit] = ()
) -> None:
    hold_review(user, action.review, even_if_signed=True)
    action.decided_on = today()
    action.full_clean()
    action.save()
    action.terms.set(terms)
    action.units.set(units)
    audit.record(user, "action.planned", action, detail="Planned the action.")
    audit.record(user, "action.planned", action.review, detail=f"Planned the action “{action}”.")
    _tell_owner(user, action)


@transaction.atomic
def update_action(
    *, user: User, action: Action, changes: Mapping[str, Any], version: int | None, news: str = ""
) -> None:
    """An owner records progress.

    Reviewers can also change the plan, record the check and send `news` to reporters.
    """
    editing.claim(action, version)
    if not is_reviewer_of(user, action) and (
        action.owner != user or news or set(changes) - set(OWNERS_FIELDS)
    ):
        raise PermissionDenied
    changes, was_done = dict(changes), action.done_on
    if done_on := changes.get("done_on", action.done_on):
        if not changes.get("evidence", action.evidence).strip():
            raise ValidationError({"evidence": "Say what shows that it was done."})
        changes["check_on"] = changes.get("check_on", action.check_on) or done_on + timedelta(
            days=DAYS_TO_THE_CHECK
        )
    if changes.get("check_result", action.check_result) != action.check_result:
        changes["checked_on"] = today() if changes["check_result"] else None
    if "owner" in editing.apply(user, action, changes):
        _tell_owner(user, action)
    if action.done_on and not was_done and action.review.lead != user:
        notify(
            [action.review.lead],
            f"done {action.pk} {action.version}",
            "An action has been done. You can tell the reporters.",
            _path(action),
        )
    for event in action.review.events.all() if news else ():
        tell_reporters(author=user, event=event, text=news, kind=Message.Kind.OUTCOME)
    counters.advance(ACTIONS)


def _tell_owner(user: User, action: Action) -> None:
    if action.owner != user:
        notify(
            [action.owner],
            f"action {action.pk} {action.version}",
            "You have been given an action.",
            _path(action),
        )


def _path(action: Action) -> str:
    return reverse("action", args=[action.pk])
