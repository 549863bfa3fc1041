"""When someone loses their sign-in or their role, their events, reviews and actions pass to others."""

from typing import Any

from django.db.models import QuerySet

from pse_reporting.accounts.models import Role, User
from pse_reporting.accounts.permissions import OPERATOR, Permission, permissions_of
from pse_reporting.accounts.teams import LEFT
from pse_reporting.audit import editing
from pse_reporting.audit.chain import head
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs.failures import carrying_on
from pse_reporting.jobs.leases import work_through
from pse_reporting.notices.links import Page, id_shown_at
from pse_reporting.reviews.corrective_actions.sight import (
    actions_visible_to,
    lead_of_action,
    officers_of_action,
)
from pse_reporting.reviews.investigations.leading import pass_lead
from pse_reporting.reviews.investigations.sight import (
    reviews_visible_to,
    sees_review,
)
from pse_reporting.reviews.models import Action, Review
from pse_reporting.reviews.notifying import tell, tell_of_inbox
from pse_reporting.reviews.triage.alerts import unacknowledged_alerts
from pse_reporting.reviews.triage.life_cycle import catch_up
from pse_reporting.reviews.triage.routing import Team

ROUTING = "routing"
_ROLE_LOST = [f"{Role.MANAGER}.revoked", f"{Role.OFFICER}.revoked"]
_LOSSES = ["user.disabled", *_ROLE_LOST]
# A new officer may be the first who can take something on, and a unit can move to another site.
_OTHER_CHANGES = ["user.enabled", f"{Role.OFFICER}.granted", "unit.saved", "division.saved", LEFT]


def hand_over_work() -> None:
    work_through("handover", _newest_audit_number, _follow_audit_log)


def _newest_audit_number() -> int:
    return head()[0]


def _follow_audit_log(start: int, end: int) -> int:
    entries = Entry.objects.filter(number__gt=start, number__lte=end, verb__in=[*_LOSSES, *_OTHER_CHANGES])
    if entries.exists():
        _hand_over_events()
        _hand_over_reviews()
        demoted = _subjects_of(entries.filter(verb__in=_ROLE_LOST))
        _hand_over_actions(_without_any_role(demoted))
        for person in _subjects_of(entries.filter(verb__in=[*_ROLE_LOST, LEFT])):
            with carrying_on("withdrawing notices", person.pk):
                _withdraw_dead_notices(person)
        _tell_officers(entries.filter(verb__in=_LOSSES))
    return end


def _hand_over_events() -> None:
    team = Team.whole()
    alerting_ids = set(unacknowledged_alerts().values_list("event", flat=True))
    for event in visible_to(OPERATOR, good_care=True).filter(status__in=Status.open()):
        has_lost_its_handlers = _has_lost_its_handlers(event, team)
        # A new officer must hear of a waiting alert, and the administrators of an event with no officer.
        if has_lost_its_handlers or event.pk in alerting_ids or not team.officers_of(event):
            with carrying_on(ROUTING, event.pk):
                catch_up(event)
                if has_lost_its_handlers:
                    key = f"handed {event.pk} {event.version}"
                    tell(team.handlers_of(event), event, key, "An event has been handed to you.")


def _has_lost_its_handlers(event: Event, team: Team) -> bool:
    if event.assignee_id and not team.sees(event.assignee_id, event):
        return True
    return event.status == Status.WITH_MANAGER and not team.managers_of(event)


def _hand_over_reviews() -> None:
    for review in Review.objects.filter(signed_off_on=None).select_related("lead"):
        if not sees_review(review.lead, review):
            with carrying_on("handing over a review", review.pk):
                pass_lead(review, by=None)


def _subjects_of(entries: QuerySet[Entry]) -> list[User]:
    subject_ids = entries.values_list("subject_id", flat=True)
    return list(User.objects.filter(pk__in=[int(subject_id) for subject_id in subject_ids]))


def _without_any_role(people: list[User]) -> set[int]:
    return {person.pk for person in people if Permission.READ_EVENTS not in permissions_of(person)}


def _hand_over_actions(leaver_ids: set[int]) -> None:
    """Any member of staff can own an action, so one who never had a role keeps theirs."""
    unfinished = Action.objects.filter(done_on=None, said_done_on=None, dropped=False).select_related(
        "owner", "review__lead"
    )
    for action in unfinished:
        if action.owner.is_active and action.owner_id not in leaver_ids:
            continue
        heirs = lead_of_action(action) or officers_of_action(action)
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
    reviewers = User.objects.filter(grants__role__in=[Role.MANAGER, Role.OFFICER])
    text = "A manager or an officer has gone. Open events that nobody else has are now in your inbox."
    for entry in losses:
        if entry.verb in _ROLE_LOST or reviewers.filter(pk=entry.subject_id).exists():
            tell_of_inbox(officer_ids, f"gone {entry.subject_id} {entry.at:%F}", text)
