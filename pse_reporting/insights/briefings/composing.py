"""Putting a pack's facts into words."""

from dataclasses import replace

from django.template.defaultfilters import capfirst, pluralize

from pse_reporting.accounts.models import Installation, User, today
from pse_reporting.days import day_label
from pse_reporting.events.scales.in_use import serious_harm_in_a_sentence
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import scope_of
from pse_reporting.insights.briefings.board_pack import LONG_OPEN, BoardPack
from pse_reporting.insights.briefings.counting import Counted
from pse_reporting.insights.briefings.document import Chart, Document, Figure
from pse_reporting.insights.briefings.pack_tables import other_tables, sentence_of, tracker_table
from pse_reporting.insights.briefings.rates import Rate
from pse_reporting.insights.trends.control_limits import Trend
from pse_reporting.insights.trends.layout import written
from pse_reporting.remembering import remembering

_NO_FIGURE = "\N{EN DASH}"
_WHAT_A_RATE_COUNTS = "An event counts on the unit where it arose, if that unit has bed-days for its month."


@remembering()
def compose(pack: BoardPack) -> Document:
    """As the pack's reader may read it."""
    facts = [
        Installation.current().name,
        pack.place.name or _reach_of(pack.reader),
        f"{day_label(pack.period.since)} to {day_label(pack.period.until)}",
        f"Prepared by {pack.reader.name} on {day_label(today())}",
    ]
    document = Document(
        title="Committee pack",
        facts=[fact for fact in facts if fact],
        tracker=tracker_table(pack),
        figures=_figures(pack),
        note_on_figures=(
            f"{sentence_of(pack.happened.selection)} A rise can mean that staff are readier to speak up. "
            f"Open events, reviews and actions stand as on {day_label(today())}."
        ),
        charts=_charts(pack),
        tables=other_tables(pack),
    )
    return document.for_executives() if pack.reader.is_only_counting else document


def _reach_of(reader: User) -> str:
    """One site's pack must not be taken for the whole organisation's by whoever is handed it."""
    scope = scope_of(reader)
    if scope.everything:
        return ""
    units = len((scope.overseen | scope.managed) - {None})
    return f"Only the {units:,} unit{pluralize(units)} that {reader.name} covers"


def _figures(pack: BoardPack) -> list[Figure]:
    from_outside = pack.harmful_from_outside.count
    whose = f"In our care. {from_outside:,} more arose elsewhere." if from_outside else "In our care"
    waiting = f"{pack.unread.count:,} new, {pack.long_open.count:,} open over {LONG_OPEN.days} days"
    overdue_reviews = sum(review.is_overdue for review in pack.open_reviews)
    actions = pack.actions
    other_lapses = f"{len(actions.overdue_checks):,} checks overdue, {len(actions.recorded_late):,} done late"
    return [
        _count("Events", pack.happened, "In the period"),
        _count(capfirst(serious_harm_in_a_sentence()), pack.harmful, whose),
        *(_rate(rate, pack) for rate in pack.rates),
        _count("Backlog of open events", pack.backlog, waiting),
        Figure("Open reviews", f"{pack.open_review_count:,}", f"{overdue_reviews:,} overdue"),
        _duties_on_time(pack),
        Figure("Overdue actions", f"{len(actions.overdue):,}", other_lapses),
    ]


def _count(label: str, counted: Counted, note: str) -> Figure:
    return Figure(label, f"{counted.count:,}", note, counted.selection.query_string())


def _rate(rate: Rate, pack: BoardPack) -> Figure:
    if rate.per_thousand is None:
        return Figure(_name_of(rate), _NO_FIGURE, "No bed-days are entered for the period")
    usual = "" if rate.trend.centre is None else f" The usual rate is {written(rate.trend.centre)}."
    note = f"{rate.events:,} event{pluralize(rate.events)} on units with bed-days.{usual}"
    query = rate.selection.between(pack.period.since, pack.period.until).query_string()
    return Figure(_name_of(rate), written(rate.per_thousand), note, query)


def _name_of(rate: Rate) -> str:
    return f"{rate.term} per 1,000 bed-days"


def _duties_on_time(pack: BoardPack) -> Figure:
    due = sum(duty.due for duty in pack.duties)
    on_time = sum(duty.on_time for duty in pack.duties)
    if not due:
        return Figure("Duties met on time", _NO_FIGURE, "None fell due in the period")
    # Rounded down, so that 100% means all of them.
    return Figure("Duties met on time", f"{100 * on_time // due}%", f"{on_time:,} of {due:,} that fell due")


def _charts(pack: BoardPack) -> list[Chart]:
    def chart(title: str, selection: Selection, trend: Trend) -> Chart:
        charted = selection.between(pack.charted.since, pack.charted.until)
        return Chart(title, sentence_of(charted), selection.between(None, None).query_string(), trend)

    def rate_chart(rate: Rate) -> Chart:
        return replace(chart(_name_of(rate), rate.selection, rate.trend), note=_WHAT_A_RATE_COUNTS)

    return [
        chart("All events", pack.happened.selection, pack.trend),
        chart(capfirst(serious_harm_in_a_sentence()), pack.harmful.selection, pack.serious_trend),
        *(rate_chart(rate) for rate in pack.rates if rate.trend.points),
        chart("Time to close", pack.happened.selection, pack.closing),
    ]
