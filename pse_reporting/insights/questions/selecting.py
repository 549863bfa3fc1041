"""Making a question's conditions the one selection that every list and chart takes."""

from dataclasses import replace

from narrative.sentences import Span
from patterns.named_days import WEEKDAYS
from pse_reporting.accounts.models import Unit
from pse_reporting.events.harm import at_least
from pse_reporting.events.models import Affected, Harm, Kind, Status
from pse_reporting.events.selection import Selection
from pse_reporting.insights.either import Either
from pse_reporting.insights.filters import Mentioning
from pse_reporting.insights.questions.conditions import Condition
from pse_reporting.insights.questions.meanings import Field, Value
from pse_reporting.insights.word_filters import (
    Affecting,
    MentioningAny,
    MentioningNone,
    NotAffecting,
    OnWeekdays,
)

_LEAST_HARMS = (Harm.MILD, Harm.MODERATE, Harm.SEVERE)
_OTHERS_THAN_PATIENTS = (Affected.STAFF, Affected.VISITOR)


def selection_of(conditions: list[Condition]) -> tuple[Selection, list[Span]]:
    """Also returns where the conditions are that it cannot hold, or that contradict an earlier one."""
    left: list[Span] = []
    selection = Selection()
    for condition in conditions:
        if condition.is_mixed:
            selection = selection.narrowed(_either_of(condition))
    steps = (_by_terms, _by_units, _by_harm, _by_kind, _by_status, _by_mentions, _by_affected, _by_weekday)
    for narrow in steps:
        selection = narrow(selection, conditions, left)
    return selection, left


def _of(conditions: list[Condition], *fields: Field) -> list[Condition]:
    return [condition for condition in conditions if condition.field in fields and not condition.is_mixed]


def _either_of(condition: Condition) -> Either:
    values = list(dict.fromkeys(condition.values))
    return Either(
        terms=tuple(value.term for value in values if value.term),
        kinds=_members_in(values, Field.KIND),
        mentions=_members_in(values, Field.MENTION),
    )


def _members_in(values: list[Value], field: Field) -> tuple[str, ...]:
    members: list[str] = []
    for value in values:
        if value.field == field:
            members += sorted(map(str, value.members))
    return tuple(members)


def _by_terms(selection: Selection, conditions: list[Condition], left: list[Span]) -> Selection:
    for condition in _of(conditions, Field.TERM):
        terms = tuple(dict.fromkeys(value.term for value in condition.values if value.term))
        if set(terms).intersection(selection.wanted_terms if condition.is_negated else selection.not_terms):
            left.append(condition.span)
        elif condition.is_negated:
            selection = replace(selection, not_terms=selection.not_terms + terms)
        elif len(terms) == 1:
            selection = replace(selection, terms=tuple(dict.fromkeys(selection.terms + terms)))
        elif not selection.any_terms:
            selection = replace(selection, any_terms=terms)
        else:
            left.append(condition.span)
    return selection


def _wanted_and_unwanted(
    conditions: list[Condition], left: list[Span]
) -> tuple[frozenset[int | str], frozenset[int | str]]:
    """An event has only one value in each of these fields. At most one of the two sets has members."""
    wanted: frozenset[int | str] = frozenset()
    unwanted: frozenset[int | str] = frozenset()
    for condition in sorted(conditions, key=lambda condition: condition.is_negated):
        if condition.is_negated and not wanted:
            unwanted |= condition.members
            continue
        remaining = (wanted or condition.members) & condition.members
        if condition.is_negated:
            remaining = wanted - condition.members
        if remaining:
            wanted = remaining
        else:
            left.append(condition.span)
    return wanted, unwanted


def _choices(members: frozenset[int | str], in_order: list[str]) -> tuple[str, ...]:
    return tuple(choice for choice in in_order if choice in members)


def _by_units(selection: Selection, conditions: list[Condition], left: list[Span]) -> Selection:
    wanted, unwanted = _wanted_and_unwanted(_of(conditions, Field.UNIT, Field.SITE), left)
    return replace(
        selection,
        units=tuple(Unit.objects.filter(pk__in=wanted)),
        not_units=tuple(Unit.objects.filter(pk__in=unwanted)),
    )


def _by_harm(selection: Selection, conditions: list[Condition], left: list[Span]) -> Selection:
    wanted, unwanted = _wanted_and_unwanted(_of(conditions, Field.HARM), left)
    if unwanted == set(at_least(Harm.MILD)):
        # Unknown harm is not "no harm".
        return replace(selection, harms=(Harm.NONE,))
    for least in _LEAST_HARMS:
        if wanted == set(at_least(least)):
            return replace(selection, least_harm=least)
    return replace(selection, harms=_choices(wanted, Harm.values), not_harms=_choices(unwanted, Harm.values))


def _by_kind(selection: Selection, conditions: list[Condition], left: list[Span]) -> Selection:
    wanted, unwanted = _wanted_and_unwanted(_of(conditions, Field.KIND), left)
    return replace(selection, kinds=_choices(wanted, Kind.values), not_kinds=_choices(unwanted, Kind.values))


def _by_status(selection: Selection, conditions: list[Condition], left: list[Span]) -> Selection:
    return replace(selection, statuses=_remaining(Status.values, _of(conditions, Field.STATUS), left))


def _by_weekday(selection: Selection, conditions: list[Condition], left: list[Span]) -> Selection:
    weekdays = _remaining(WEEKDAYS, _of(conditions, Field.WEEKDAY), left)
    return selection.narrowed(OnWeekdays(weekdays)) if weekdays else selection


def _remaining(choices: list[str], conditions: list[Condition], left: list[Span]) -> tuple[str, ...]:
    """For a field that has no "not", since leaving some choices out is choosing the rest."""
    wanted, unwanted = _wanted_and_unwanted(conditions, left)
    if unwanted:
        wanted = frozenset(choices) - unwanted
        if not wanted:
            left.append(conditions[-1].span)
    return _choices(wanted, choices)


def _by_mentions(selection: Selection, conditions: list[Condition], left: list[Span]) -> Selection:
    """An address holds one name that must be mentioned, and one list of which any must."""
    unwanted: list[str] = []
    has_one = False
    has_a_list = False
    for condition in _of(conditions, Field.MENTION):
        names = tuple(sorted(map(str, condition.members)))
        if condition.is_negated:
            unwanted += names
        elif len(names) == 1 and not has_one:
            selection = selection.narrowed(Mentioning(names[0]))
            has_one = True
        elif not has_a_list:
            selection = selection.narrowed(MentioningAny(names))
            has_a_list = True
        else:
            left.append(condition.span)
    return selection.narrowed(MentioningNone(tuple(unwanted))) if unwanted else selection


def _by_affected(selection: Selection, conditions: list[Condition], left: list[Span]) -> Selection:
    wanted, unwanted = _wanted_and_unwanted(_of(conditions, Field.AFFECTED), left)
    if Affected.PATIENT in wanted:
        # Imported events seldom say whom they affected, and nearly all of those are about patients.
        unwanted = frozenset(_OTHERS_THAN_PATIENTS) - wanted
    elif wanted:
        return selection.narrowed(Affecting(_choices(wanted, Affected.values)))
    return selection.narrowed(NotAffecting(_choices(unwanted, Affected.values))) if unwanted else selection
