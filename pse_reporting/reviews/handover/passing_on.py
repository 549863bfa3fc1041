"""When someone loses their sign-in or their role, their events, reviews and actions pass to others."""

from typing import Any

from django.db.models import QuerySet

from pse_reporting.accounts.models import Role, User
from pse_reporting.accounts.permissions import OPERATOR, Permission, permissions_of
from pse_reporting.audit import editing
from pse_reporting.audit.chain import head
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs.failures import carrying_on
from pse_reporting.jobs.leases import work_through
from pse_reporting.notices.links import Page, id_shown_at
from pse_reporting.reviews.corrective_actions.sight import actions_visible_to
from pse_reporting.reviews.investigations.leading import pass_lead
from pse_reporting.reviews.investigations.sight import (
    lead_if_able,
    officers_of_review,
    reviews_visible_to,
    sees_review,
)
from pse_reporting.reviews.models import Action, Review
from pse_reporting.reviews.notifying import tell, tell_of_inbox
from pse_reporting.reviews.triage.alerts import unacknowledged_alerts
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.routing import Team

ROUTING = "routing"
_ROLE_LOST = [f"{Role.MANAGER}.revoked", f"{Role.OFFICER}.revoked"]
_LOSSES = ["user.disabled", *_ROLE_LOST]
# A new officer may be the first who can take something on, and a unit can move to another site.
_OTHER_CHANGES = ["user.enabled", f"{Role.OFFICER}.granted", "unit.saved"]


def hand_over_work() -> None:
    work_through("handover", lambda: head()[0], _follow_audit_log)


def _follow_audit_log(start: int, end: int) -> int:
    entries = Entry.objects.filter(number__gt=start, number__lte=end, verb__in=[*_LOSSES, *_OTHER_CHANGES])
    if entries.exists():
        _hand_over_events()
        _hand_over_reviews()
        demoted = _lost_a_role(entries)
        _hand_over_actions(_without_any_role(demoted))
        for person in demoted:
            with carrying_on("withdrawing notices", person.pk):
                _withdraw_dead_notices(person)
        _tell_officers(entries.filter(verb__in=_LOSSES))
    return end


def _hand_over_events() -> None:
    team = Team.whole()
    alerting = set(unacknowledged_alerts().values_list("event", flat=True))
    for event in visible_to(OPERATOR).filter(status__in=Status.open()):
        lost_assignee = event.assignee_id and not team.sees(event.assignee_id, event)
        lost_managers = event.status == Status.WITH_MANAGER and not team.managers_of(event)
        if lost_assignee or lost_managers or event.pk in alerting or not team.officers_of(event):
            with carrying_on(ROUTING, event.pk):
                _pass_event(event, team, tell_heirs=bool(lost_assignee or lost_managers))


def _pass_event(event: Event, team: Team, *, tell_heirs: bool) -> None:
    with changing(event, by=None):
        pass  # the life cycle lets go of whoever can no longer see it
    if tell_heirs:
        key = f"handed {event.pk} {event.version}"
        tell(team.handlers_of(event), event, key, "An event has been handed to you.")


def _hand_over_reviews() -> None:
    for review in Review.objects.filter(signed_off_on=None).select_related("lead"):
        if not sees_review(review.lead, review):
            with carrying_on("handing over a review", review.pk):
                pass_lead(review, by=None)


def _lost_a_role(entries: QuerySet[Entry]) -> list[User]:
    revoked_ids = [
        int(key) for key in entries.filter(verb__in=_ROLE_LOST).values_list("subject_id", flat=True)
    ]
    return list(User.objects.filter(pk__in=revoked_ids))


def _without_any_role(people: list[User]) -> set[int]:
    return {person.pk for person in people if Permission.READ_EVENTS not in permissions_of(person)}


def _hand_over_actions(leaver_ids: set[int]) -> None:
    """Any member of staff can own an action, so one who never had a role keeps theirs."""
    unfinished = Action.objects.filter(done_on=None, dropped=False).select_related("owner", "review__lead")
    for action in unfinished:
        if action.owner.is_active and action.owner_id not in leaver_ids:
            continue
        heirs = lead_if_able(action.review) or officers_of_review(action.review)
        if heirs:
            with carrying_on("handing over an action", action.pk):
                _pass_action(action, User.objects.get(pk=min(heirs)))


def _pass_action(action: Action, heir: User) -> None:
    editing.claim(action, None)
    editing.apply(OPERATOR, action, {"owner": heir})
    text = "An action has lost its owner, and is yours until you give it another."
    tell([heir.pk], action, f"action {action.pk} {action.version}", text)


def _withdraw_dead_notices(person: User) -> None:
    events = visible_to(person, uncounted=True)
    reachable_by_page: dict[Page, QuerySet[Any]] = {
        Page.TRIAGE: events,
        Page.EVENT: events,
        Page.REVIEW: reviews_visible_to(person),
        Page.CORRECTIVE_ACTION: actions_visible_to(person),
    }
    for path in set(person.notices.values_list("path", flat=True)):
        for page, reachable in reachable_by_page.items():
            shown_id = id_shown_at(path, page)
            if shown_id is not None and not reachable.filter(pk=shown_id).exists():
                person.notices.filter(path=path).delete()


def _tell_officers(losses: QuerySet[Entry]) -> None:
    """Events that were a whole unit's, and nobody's by name, have moved without a notice of their own."""
    officer_ids = list(User.objects.with_role(Role.OFFICER).values_list("pk", flat=True))
    text = "A manager or an officer has gone. Open events that nobody else has are now in your inbox."
    for entry in losses:
        held_a_role = entry.verb in _ROLE_LOST or User.objects.filter(
            pk=entry.subject_id, grants__role__in=[Role.MANAGER, Role.OFFICER]
        )
        if held_a_role:
            tell_of_inbox(officer_ids, f"gone {entry.subject_id} {entry.at:%F}", text)
