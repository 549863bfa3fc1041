"""The tables of a pack, in words."""

from collections.abc import Callable, Sized
from dataclasses import replace
from datetime import date

from pse_reporting.accounts.models import today
from pse_reporting.days import day_label
from pse_reporting.events.selection import Selection
from pse_reporting.insights.briefings.board_pack import BoardPack
from pse_reporting.insights.briefings.briefed_actions import BriefedAction
from pse_reporting.insights.briefings.document import About, Cell, Entry, Table
from pse_reporting.insights.briefings.pack_actions import Fix
from pse_reporting.insights.briefings.serious_events import SeriousEvent
from pse_reporting.insights.models import Member
from pse_reporting.limits import ACTIONS_A_PACK_LIST, EVENTS_A_BRIEFING
from pse_reporting.reviews.models import VERDICT_TONES, Action
from pse_reporting.reviews.serious_events.progress import PART_NAMES

_DECISIONS: dict[str, Cell] = {
    Member.Role.NEW: Cell("Not yet decided", "warning"),
    Member.Role.REVIEWED: Cell("Review started"),
    Member.Role.DISMISSED: Cell("Dismissed"),
}


def sentence_of(selection: Selection) -> str:
    """Without its units, which the pack names once, at its head."""
    return replace(selection, units=()).sentence()


def tracker_table(pack: BoardPack) -> Table:
    newest_first = pack.tracker.rows[::-1]
    note = "Those with overdue work come first, and then the newest."
    if pack.tracker.total > len(newest_first):
        note += f" Only {len(newest_first)} of the {pack.tracker.total:,} are listed here."
    entries = [
        Entry(
            name=row.reference,
            words=row.summary,
            harm=row.harm,
            details=_joined(_day(row.day), row.unit),
            cells=[Cell(part.state, part.tone) for part in row.parts],
            about=About.EVENT,
            key=row.event_id,
        )
        for row in sorted(newest_first, key=lambda row: not row.is_overdue)
    ]
    return Table(
        key="tracker",
        title="Serious events still being followed",
        note=note,
        columns=["Event", *PART_NAMES],
        entries=entries,
        if_empty="The work on every serious event is finished.",
    )


def other_tables(pack: BoardPack) -> list[Table]:
    return [
        _duties(pack),
        _subjects(pack),
        _serious_events(pack),
        _reviews(pack),
        _clusters(pack),
        _late_actions(pack),
        _fixes(pack),
    ]


def _duties(pack: BoardPack) -> Table:
    entries = []
    for duty in pack.duties:
        still_owed = Cell(f"{duty.still_owed:,}", "bad" if duty.still_owed else "")
        cells = [Cell(f"{duty.due:,}"), Cell(f"{duty.on_time:,}"), Cell(f"{duty.late:,}"), still_owed]
        entries.append(Entry(name=duty.name, cells=cells))
    return Table(
        key="duties",
        title="Duties that fell due in the period",
        columns=["Duty", "Due", "On time", "Late", "Still owed"],
        entries=entries,
        if_empty="No candour, disclosure or outside report fell due.",
    )


def _subjects(pack: BoardPack) -> Table:
    entries = [
        Entry(
            name=str(bar.term),
            cells=[Cell(f"{bar.events:,}"), Cell(f"{bar.events / pack.breakdown.events:.0%}")],
            query=replace(pack.happened.selection, terms=(bar.term,)).query_string(),
        )
        for bar in pack.breakdown.bars
    ]
    return Table(
        key="subjects",
        title="What the period's events were about",
        note="An event can be about more than one thing.",
        columns=["What went wrong", "Events", "Share"],
        entries=entries,
        if_empty="No event in the period has been tagged.",
    )


def _serious_events(pack: BoardPack) -> Table:
    counted = pack.for_the_board
    tracked = {row.reference for row in pack.tracker.rows}
    left_off = f" Only the worst {EVENTS_A_BRIEFING} are listed." if counted.left_off else ""
    return Table(
        key="serious-events",
        title="The period's serious events",
        note=sentence_of(counted.selection) + left_off,
        query=counted.selection.query_string(),
        columns=["Event", "About", "Status"],
        entries=[
            _serious_entry(serious, is_tracked=serious.event.reference in tracked) for serious in pack.serious
        ],
        if_empty="There were none.",
    )


def _serious_entry(serious: SeriousEvent, *, is_tracked: bool) -> Entry:
    """The summary of one that is on the tracker is given there."""
    event = serious.event
    unit = event.arose_on or event.unit
    details = [_day(event.occurred_on), unit.name if unit else ""]
    if event.arose_on and event.unit:
        details.append(f"Found in {event.unit.name}")
    if event.filed_on and event.filed_on != event.occurred_on:
        details.append(f"Reported {_day(event.filed_on)}")
    if serious.upgraded_on:
        details.append(f"Upgraded or restored {_day(serious.upgraded_on)}")
    unaccepted = f"{event.get_unaccepted_harm_display()} until an officer accepts the lower grade"
    return Entry(
        name=event.reference,
        words="" if is_tracked else serious.summary,
        harm=str(event.get_harm_display()) or "Not graded",
        details=_joined(*details),
        cells=[
            Cell(", ".join(map(str, serious.terms)) or "Not tagged"),
            Cell(event.get_status_display(), note=unaccepted if event.unaccepted_harm else ""),
        ],
        about=About.EVENT,
        key=event.pk,
    )


def _reviews(pack: BoardPack) -> Table:
    entries = [
        Entry(
            words=review.title,
            cells=[
                Cell(review.get_kind_display()),
                Cell(review.lead.name),
                Cell(_day(review.started_on)),
                _due(review.due_on),
            ],
            about=About.REVIEW,
            key=review.pk,
        )
        for review in pack.open_reviews
    ]
    return Table(
        key="reviews",
        title="Open reviews",
        columns=["Review", "Kind", "Lead", "Started", "Due"],
        entries=entries,
        if_empty="No review is open.",
        is_for_officers=True,
    )


def _clusters(pack: BoardPack) -> Table:
    entries = [
        Entry(
            name=str(rise.term or "Reports that read alike"),
            cells=[Cell(f"{rise.events:,}"), Cell(_day(rise.cluster.found_on)), _DECISIONS[rise.role]],
            about=About.CLUSTER,
            key=rise.cluster.pk,
        )
        for rise in pack.rises
    ]
    return Table(
        key="clusters",
        title="Clusters",
        note="Groups of similar events that grew beyond chance in the period.",
        columns=["Mostly about", "Events", "Found", "Decision"],
        entries=entries,
        if_empty="There were none.",
        is_for_officers=True,
    )


def _late_actions(pack: BoardPack) -> Table:
    def entries(actions: list[BriefedAction], state_of: Callable[[Action], Cell]) -> list[Entry]:
        listed = actions[:ACTIONS_A_PACK_LIST]
        return [_action_entry(each.action, state_of(each.action), may_open=each.may_open) for each in listed]

    lists = {
        "overdue actions": pack.actions.overdue,
        "overdue checks": pack.actions.overdue_checks,
        "actions that were recorded late": pack.actions.recorded_late,
    }
    return Table(
        key="actions",
        title="Actions that are overdue or were late",
        note=" ".join(filter(None, (_left_off("oldest", name, rows) for name, rows in lists.items()))),
        columns=["Action", "Owner", "Strength", "State"],
        entries=[
            *entries(pack.actions.overdue, _not_done),
            *entries(pack.actions.overdue_checks, _not_checked),
            *entries(pack.actions.recorded_late, _recorded_late),
        ],
        if_empty="Nothing is overdue, and nothing was recorded late.",
        is_for_officers=True,
    )


def _left_off(which: str, name: str, actions: Sized) -> str:
    if len(actions) <= ACTIONS_A_PACK_LIST:
        return ""
    return f"Only the {which} {ACTIONS_A_PACK_LIST} of the {len(actions):,} {name} are listed."


def _not_done(action: Action) -> Cell:
    note = f"It was due {_day(action.due_on)}."
    if action.state == Action.State.WAITING:
        note += f" Said to be done {_day(action.said_done_on)}, and waiting to be accepted."
    return Cell("Overdue", "bad", note)


def _not_checked(action: Action) -> Cell:
    return Cell("Later check overdue", "bad", f"It was due {_day(action.check_on)}.")


def _recorded_late(action: Action) -> Cell:
    note = f"It was due {_day(action.due_on)}, and recorded {_day(action.recorded_on)}."
    return Cell("Recorded late", "warning", note)


def _fixes(pack: BoardPack) -> Table:
    latest = pack.actions.fixes[:ACTIONS_A_PACK_LIST]
    return Table(
        key="fixes",
        title="Did the fixes hold?",
        note=_left_off("latest", "fixes", pack.actions.fixes),
        columns=["Action", "Owner", "Strength", "Result"],
        entries=[_action_entry(fix.action, _result(fix), may_open=True) for fix in latest],
        if_empty="No action with something to measure was completed in the months charted.",
        is_for_officers=True,
    )


def _result(fix: Fix) -> Cell:
    effect = fix.outcome.effect
    note = f"Done {_day(fix.action.done_on)}."
    if effect.ratio:
        note += f" The rate is {effect.ratio:.2f} times what it was ({effect.low:.2f} to {effect.high:.2f})."
    return Cell(fix.verdict_in_words, VERDICT_TONES[effect.verdict], note)


def _action_entry(action: Action, state: Cell, *, may_open: bool) -> Entry:
    cells = [Cell(action.owner.name), Cell(action.get_strength_display()), state]
    return Entry(words=action.title, cells=cells, about=About.ACTION, key=action.pk, may_open=may_open)


def _due(day: date | None) -> Cell:
    if day and day < today():
        return Cell(f"Overdue since {_day(day)}", "bad")
    return Cell(_day(day) or "Not set")


def _day(day: date | None) -> str:
    return day_label(day) if day else ""


def _joined(*facts: str) -> str:
    return " · ".join(filter(None, facts))
