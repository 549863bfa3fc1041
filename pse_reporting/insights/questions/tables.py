"""The rows of a breakdown. Each has a selection of its own, and so lists just the events that it counts."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from itertools import groupby

import numpy as np
from django.db.models import Count

from narrative.entities import EntityKind
from ontology import AxisKind
from patterns.named_days import WEEKDAYS
from patterns.questions import By
from pse_reporting.accounts.models import Unit, User
from pse_reporting.events.harm import at_least
from pse_reporting.events.models import COUNTED_KINDS, Harm, Kind
from pse_reporting.events.selection import Selection
from pse_reporting.events.selection_words import UNGRADED
from pse_reporting.insights.periods import Period
from pse_reporting.insights.questions.figures import Row, counted, table_of, whole_period
from pse_reporting.insights.trends.bed_day_table import BedDayTable
from pse_reporting.insights.trends.breakdowns import breakdown
from pse_reporting.insights.trends.period_rates import rate_in
from pse_reporting.insights.trends.rate_units import units_covered
from pse_reporting.insights.word_filters import MentioningAny, OnWeekdays
from pse_reporting.matching.text.mentions import counted_mentions
from pse_reporting.taxonomy.catalogue import catalogue

_MOST_DRUGS = 12
_MONTHS_A_QUARTER = 3
_AXIS_KINDS = {By.SUBJECT: AxisKind.SUBJECT, By.FACTOR: AxisKind.CIRCUMSTANCE, By.AREA: AxisKind.UNIT}


def rows_by(user: User, selection: Selection, by: By) -> list[Row]:
    """Units and sites are in order of name, because they are never ranked."""
    match by:
        case By.UNIT:
            return _by_unit(user, selection)
        case By.SITE:
            return _by_site(user, selection)
        case By.SUBJECT | By.FACTOR | By.AREA:
            return _commonest_first(_by_term(user, selection, _AXIS_KINDS[by]))
        case By.DRUG:
            return _commonest_first(_by_drug(user, selection))
        case By.HARM:
            return _by_harm(user, selection)
        case By.KIND:
            return _by_kind(user, selection)
        case By.WEEKDAY:
            return _by_weekday(user, selection)
        case By.MONTH | By.QUARTER | By.YEAR:
            return _by_time(user, selection, by)


def for_each_term(user: User, selection: Selection) -> list[Row]:
    """A row for each of the terms of which the events may have any."""
    return [
        counted(user, term.label, replace(selection, terms=(*selection.terms, term), any_terms=()))
        for term in selection.any_terms
    ]


def _commonest_first(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: -row.events)


def _by_unit(user: User, selection: Selection) -> list[Row]:
    units = list(units_covered(selection, user).select_related("site"))
    namesakes = Counter(unit.name for unit in units)
    places = []
    for unit in units:
        label = f"{unit.name} ({unit.site})" if namesakes[unit.name] > 1 else unit.name
        places.append((label, [unit]))
    rows = _for_each_place(user, selection, places)
    return [row for unit, row in zip(units, rows, strict=True) if row.events or unit.is_open]


def _by_site(user: User, selection: Selection) -> list[Row]:
    units_by_site: dict[str, list[Unit]] = defaultdict(list)
    for unit in units_covered(selection, user).select_related("site"):
        units_by_site[unit.site.name].append(unit)
    return _for_each_place(user, selection, list(units_by_site.items()))


def _for_each_place(user: User, selection: Selection, places: list[tuple[str, list[Unit]]]) -> list[Row]:
    """A place is a label and some units. Each gets its count and its rate, from one reading of the events."""
    if not places:
        return []
    events = table_of(user, selection)
    period = whole_period(user, selection)
    bed_days = BedDayTable.of(units_covered(selection, user), period)
    rows = []
    for label, units in places:
        unit_ids = [unit.pk for unit in units]
        there = events.where(np.isin(events.unit_ids, unit_ids))
        rate = rate_in(there, bed_days.on(unit_ids), period)
        rows.append(Row(label, replace(selection, units=tuple(units)), len(there.ids), rate))
    return rows


def _by_term(user: User, selection: Selection, kind: AxisKind) -> list[Row]:
    if selection.any_terms and selection.any_terms[0].axis.kind == kind:
        return for_each_term(user, selection)
    axes = catalogue().axes_of_kind(kind)
    if not axes:
        return []
    bars = breakdown(table_of(user, selection), axes[0], selection.terms).bars
    return [
        Row(bar.term.label, replace(selection, terms=(*selection.terms, bar.term)), bar.events)
        for bar in bars
    ]


def _by_drug(user: User, selection: Selection) -> list[Row]:
    lists = [narrowing for narrowing in selection.narrowings if isinstance(narrowing, MentioningAny)]
    others = tuple(narrowing for narrowing in selection.narrowings if narrowing not in lists)
    if lists:
        names = list(lists[0].names)
    else:
        drugs = counted_mentions().filter(kind=EntityKind.DRUG, event__in=selection.events_for(user))
        counts = drugs.values_list("name").annotate(events=Count("event", distinct=True))
        names = [name for name, _ in counts.order_by("-events", "name")[:_MOST_DRUGS]]
    return [
        counted(user, name, replace(selection, narrowings=(*others, MentioningAny((name,)))))
        for name in names
    ]


def _by_harm(user: User, selection: Selection) -> list[Row]:
    rows = []
    for harm, label in [*Harm.choices, (UNGRADED, "Ungraded")]:
        is_wanted = harm in selection.harms or not selection.harms
        is_bad_enough = not selection.least_harm or harm in at_least(selection.least_harm)
        if is_wanted and is_bad_enough and harm not in selection.not_harms:
            rows.append(counted(user, str(label), replace(selection, harms=(harm,), least_harm="")))
    return rows


def _by_kind(user: User, selection: Selection) -> list[Row]:
    kinds = [kind for kind in selection.kinds or COUNTED_KINDS if kind not in selection.not_kinds]
    return [counted(user, str(Kind(kind).label), replace(selection, kinds=(kind,))) for kind in kinds]


def _by_weekday(user: User, selection: Selection) -> list[Row]:
    chosen = [narrowing for narrowing in selection.narrowings if isinstance(narrowing, OnWeekdays)]
    others = tuple(narrowing for narrowing in selection.narrowings if narrowing not in chosen)
    return [
        counted(user, weekday.capitalize(), replace(selection, narrowings=(*others, OnWeekdays((weekday,)))))
        for weekday in (chosen[0].weekdays if chosen else WEEKDAYS)
    ]


def _by_time(user: User, selection: Selection, by: By) -> list[Row]:
    dated = selection.events_for(user).order_by().annotate(dated=selection.dated_by.day)
    count_by_month = Counter[date]()
    for day, count in dated.exclude(dated=None).values_list("dated").annotate(Count("pk")):
        count_by_month[day.replace(day=1)] += count

    rows = []
    for label, group in groupby(whole_period(user, selection).months(), lambda month: _label(month, by)):
        months = list(group)
        events = sum(count_by_month[month.month] for month in months)
        rows.append(Row(label, selection.between(months[0].since, months[-1].until), events))
    return rows


def _label(month: Period, by: By) -> str:
    if by == By.MONTH:
        return f"{month.since:%B %Y}"
    if by == By.QUARTER:
        return f"Q{(month.since.month - 1) // _MONTHS_A_QUARTER + 1} {month.since.year}"
    return str(month.since.year)
