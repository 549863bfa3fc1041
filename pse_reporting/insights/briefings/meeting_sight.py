"""Who may open a meeting's pack, and how much of it."""

from dataclasses import replace

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Unit, User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.days import day_label
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.insights.briefings.board_pack import board_pack
from pse_reporting.insights.briefings.composing import compose
from pse_reporting.insights.briefings.document import About, Document, Entry
from pse_reporting.insights.briefings.pack_actions import actions_told_to
from pse_reporting.insights.briefings.places import EVERYWHERE, Place
from pse_reporting.insights.briefings.storing import document_from
from pse_reporting.insights.models import Meeting
from pse_reporting.insights.periods import Period
from pse_reporting.remembering import remembering
from pse_reporting.reviews.corrective_actions.sight import actions_visible_to
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.serious_events.tracker import reported_to


def is_officer_for(user: User, meeting: Meeting) -> bool:
    return _covers(scope_of(user), meeting.unit_ids)


def _covers(scope: Scope, unit_ids: list[int] | None) -> bool:
    if scope.everything:
        return True
    return unit_ids is not None and scope.is_officer and scope.overseen.issuperset(unit_ids)


def meetings_visible_to(user: User) -> QuerySet[Meeting]:
    """Figures cannot be taken apart, so a pack is for those whose role covers all of its units.

    An executive is given it once it is frozen.
    """
    require(user, Permission.READ_BOARD_PACK)
    scope = scope_of(user)
    meetings = Meeting.objects.select_related("site", "frozen_by")
    if scope.everything:
        return meetings
    ids = [
        pk
        for pk, unit_ids, frozen_at in Meeting.objects.values_list("pk", "unit_ids", "frozen_at")
        if _covers(scope.for_figures() if frozen_at else scope, unit_ids)
    ]
    return meetings.filter(pk__in=ids)


def overseen_unit_ids(officer: User) -> list[int] | None:
    scope = scope_of(officer)
    return None if scope.everything else sorted(filter(None, scope.overseen))


def _place_of(meeting: Meeting, officer: User) -> Place:
    """A draft keeps to the units that its commentary was written for, though its reader may oversee more."""
    if not meeting.is_limited and meeting.unit_ids == overseen_unit_ids(officer):
        return EVERYWHERE
    return Place(tuple(Unit.objects.filter(pk__in=meeting.unit_ids or [])), meeting.site)


@remembering()
def document_of(user: User, meeting: Meeting) -> Document:
    """For a meeting that the user may see. Until it is frozen, the pack is as it stands today."""
    if meeting.frozen_at:
        document = _as_frozen(user, meeting)
    else:
        period = Period(meeting.since, meeting.until)
        document = compose(board_pack(user, period, _place_of(meeting, user)))
    return replace(
        document,
        title=f"{meeting.name}, {day_label(meeting.meets_on)}",
        commentary=meeting.commentary,
        decisions=meeting.decisions,
    )


def _as_frozen(user: User, meeting: Meeting) -> Document:
    """As it stood, but only with the events, actions and reviews that this person may know of today."""
    of_no_event = Q(event=None, action=None, review=None)
    if not is_officer_for(user, meeting):
        counted = Q(event__in=reported_to(scope_of(user), uncounted=True))
        return document_from(meeting.content, meeting.entries.filter(of_no_event | counted)).for_executives()

    known = (
        Q(event__in=overseen_by(user, uncounted=True))
        | Q(action__in=actions_told_to(user))
        | Q(review__in=reviews_visible_to(user))
    )
    document = document_from(meeting.content, meeting.entries.filter(of_no_event | known))
    theirs = meeting.entries.filter(action__in=actions_visible_to(user))
    within_reach = set(theirs.values_list("action", flat=True))

    def with_link(entry: Entry) -> Entry:
        if entry.about == About.ACTION:
            return replace(entry, may_open=entry.key in within_reach)
        return replace(entry, may_open=entry.about != About.CLUSTER)  # A cluster can be merged away.

    tables = [replace(table, entries=list(map(with_link, table.entries))) for table in document.every_table()]
    return document.with_tables(tables)
