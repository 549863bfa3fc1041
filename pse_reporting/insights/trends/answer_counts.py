"""Events counted by their answers to a hospital's own questions."""

import calendar
import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal, InvalidOperation

from django.db.models import Count, Min, QuerySet
from django.db.models.functions import Lower

from ontology.questionnaires import NO, YES, AnswerType
from pse_reporting.events.models import Answer, Event
from pse_reporting.events.questions.searching import RANGE, counted_with
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.stored_sets import stored_sets

_MOST_BARS = 12


@dataclass(frozen=True)
class AnswerBar:
    label: str
    answer: str  # As the `answer` filter, it finds these events.
    events: int


@dataclass(frozen=True)
class AnswerChart:
    question: Question  # its latest wording
    events: int  # those that answered it
    bars: list[AnswerBar]
    earlier_wordings: list[str]  # those that some of these events answered
    has_more_answers: bool  # than there are bars


def answer_charts(events: QuerySet[Event]) -> list[AnswerChart]:
    """One for each question that any of the events has answered, in the order of asking."""
    answers = Answer.objects.filter(overruled=False, event__in=events.values("pk")).order_by()
    answering = dict(answers.values_list("question").annotate(Count("event", distinct=True)))
    values = answers.values("question", folded=Lower("value"))
    counts_by_wording: dict[int, Counter[str]] = defaultdict(Counter)
    for row in values.annotate(written=Min("value"), events=Count("event", distinct=True)):
        counts_by_wording[row["question"]][row["written"]] = row["events"]

    wordings = defaultdict(list)
    for question in stored_sets().wordings.values():
        wordings[counted_with(question)].append(question)
    charts = []
    for alike in wordings.values():
        answered = [question for question in alike if question.pk in answering]
        if answered:
            counts = _added_up([counts_by_wording[question.pk] for question in answered])
            charts.append(_chart(alike[-1], answered, sum(answering[one.pk] for one in answered), counts))
    return sorted(charts, key=lambda chart: (chart.question.question_set_id, chart.question.position))


def _added_up(counters: list[Counter[str]]) -> Counter[str]:
    """Answers that differ only in their capitals are one."""
    spellings: dict[str, str] = {}
    total: Counter[str] = Counter()
    for counter in counters:
        for value, events in counter.items():
            folded = value.lower() if value.isascii() else value
            total[spellings.setdefault(folded, value)] += events
    return total


def _chart(latest: Question, answered: list[Question], events: int, counts: Counter[str]) -> AnswerChart:
    if latest.type == AnswerType.NUMBER:
        bars = _number_bars(counts)
    elif latest.type == AnswerType.DATE:
        bars = _date_bars(counts)
    else:
        bars = [AnswerBar(value, f'"{value}"', counts[value]) for value in _values_with_a_bar(latest, counts)]
    earlier = dict.fromkeys(question.text for question in answered if question.text != latest.text)
    has_more = latest.type == AnswerType.TEXT and len(counts) > len(bars)
    return AnswerChart(latest, events, bars, list(earlier), has_more)


def _values_with_a_bar(question: Question, counts: Counter[str]) -> list[str]:
    """Choices keep their order, which is often a scale's. Typed answers go by how common they are."""
    commonest_first = sorted(counts, key=lambda value: (-counts[value], value))
    if question.type == AnswerType.TEXT:
        return commonest_first[:_MOST_BARS]
    choices = [YES, NO] if question.type == AnswerType.YES_NO else question.choices
    return list(dict.fromkeys([*(choice for choice in choices if choice in counts), *commonest_first]))


def _number_bars(counts: Counter[str]) -> list[AnswerBar]:
    """A bar for each number if there are few, and otherwise for each of some spans of equal width."""
    numbers = {}
    for value, events in counts.items():
        try:
            numbers[Decimal(value)] = events
        except InvalidOperation:
            continue  # It was redacted.
    if len(numbers) <= _MOST_BARS:
        return [AnswerBar(f"{number:f}", f"{number:f}", numbers[number]) for number in sorted(numbers)]

    width = _round_width((max(numbers) - min(numbers)) / (_MOST_BARS - 1))
    spans = defaultdict(list)
    for number in sorted(numbers):
        spans[math.floor(number / width)].append(number)
    return [
        AnswerBar(
            label=f"{span * width:f} to under {(span + 1) * width:f}",
            answer=f"{within[0]:f}{RANGE}{within[-1]:f}",
            events=sum(numbers[number] for number in within),
        )
        for span, within in spans.items()
    ]


def _round_width(least: Decimal) -> Decimal:
    power_of_ten = Decimal(1).scaleb(least.adjusted())
    return next(step * power_of_ten for step in (1, 2, 5, 10) if step * power_of_ten >= least)


def _date_bars(counts: Counter[str]) -> list[AnswerBar]:
    """A bar for each month if there are few, and otherwise for each year."""
    months: Counter[date] = Counter()
    for value, events in counts.items():
        try:
            months[date.fromisoformat(value).replace(day=1)] += events
        except ValueError:
            continue  # It was redacted.
    if len(months) <= _MOST_BARS:
        return [AnswerBar(f"{month:%b %Y}", _days_of(month), months[month]) for month in sorted(months)]

    years: Counter[int] = Counter()
    for month, events in months.items():
        years[month.year] += events
    return [
        AnswerBar(str(year), f"{year:04}-01-01{RANGE}{year:04}-12-31", years[year]) for year in sorted(years)
    ]


def _days_of(month: date) -> str:
    _, days = calendar.monthrange(month.year, month.month)
    return f"{month}{RANGE}{month.replace(day=days)}"
