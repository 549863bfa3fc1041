"""Reading a selection of events from an address, alike for the pages and the API."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import django_filters
from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.shortcuts import get_object_or_404
from django.utils.datastructures import MultiValueDict
from drf_spectacular.utils import extend_schema_field

from patterns.named_days import WEEKDAYS
from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Affected, CrossReference, Event, Harm, Kind, Status
from pse_reporting.events.places.queries import (
    Origin,
    PlacedBy,
    WithOrigin,
    WithReference,
    WithReferenceOfType,
)
from pse_reporting.events.queries import UNGRADED, DatedBy, Narrowing, Selection
from pse_reporting.events.questions.queries import problem_with
from pse_reporting.insights.briefings.queries import AroseInUnit, ForTheBoard, SharedWithUnit
from pse_reporting.insights.queries import (
    LIST_SEPARATOR,
    Affecting,
    ClosedIn,
    Either,
    InCluster,
    Mentioning,
    MentioningAny,
    MentioningNone,
    NotAffecting,
    OnWeekdays,
    TriagedIn,
    WithBedDays,
)
from pse_reporting.insights.trends.queries import units_covered
from pse_reporting.limits import ANSWER_LENGTH, CHOICES_A_FIELD, NAME_LENGTH, TERMS_AN_EVENT
from pse_reporting.lists import BoundedForm
from pse_reporting.privacy.queries import DueToBeDeleted
from pse_reporting.reviews.corrective_actions.queries import ShouldPrevent, reviewed_actions
from pse_reporting.reviews.triage.queries import Need, Needing
from pse_reporting.taxonomy.models import Question, Term

TERM_FIELDS = ("terms", "any_terms", "not_terms")

_HARMS = [*Harm.choices, (UNGRADED, "Ungraded")]
_LEAST_HARMS = [(harm.value, harm.label) for harm in (Harm.MILD, Harm.MODERATE, Harm.SEVERE)]
_LARGEST_ID = 2**31
_ANY_OF = "Repeat it for any of several."
_EITHER_EXAMPLE = "term:12;kind:near_miss;mention:warfarin"
_ANSWER_HELP = "A number or a date can be a range, as in `2..5`. Text in double quotes is matched whole."
_NONE_OF = "Leaves these out. Repeat it for several."


class SelectionForm(BoundedForm):
    def most_choices_in(self, name: str) -> int:
        return TERMS_AN_EVENT if name in TERM_FIELDS else CHOICES_A_FIELD

    def clean(self) -> None:
        since = self.cleaned_data.get("since")
        until = self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("since", "The first day must not be after the last.")
        problem = problem_with(self.cleaned_data.get("question"), self.cleaned_data.get("answer", ""))
        if problem:
            self.add_error("answer", problem)


class _Tick(forms.CheckboxInput):
    """A browser sends "on", and a program "true" or "false"."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return data.get(name, "").lower() in ("1", "on", "true", "yes")


class _RowsField(django_filters.fields.ModelMultipleChoiceField):  # type: ignore[misc]
    def clean(self, value: Any) -> Any:
        """SQLite cannot even be asked for a list with too large a number in it."""
        for sent in value or ():
            forms.IntegerField(min_value=1, max_value=_LARGEST_ID).clean(sent)
        return super().clean(value)


class _RowsFilter(django_filters.ModelMultipleChoiceFilter):  # type: ignore[misc]
    field_class = _RowsField


class _IdFilter(django_filters.NumberFilter):  # type: ignore[misc]
    field_class = forms.IntegerField


class _BoardPeriodField(forms.CharField):
    def clean(self, value: Any) -> ForTheBoard | None:
        text = super().clean(value)
        if not text:
            return None
        try:
            return ForTheBoard.parse(text)
        except ValueError:
            raise forms.ValidationError(
                "Give a first and a last day, as in 2026-10-01..2026-12-31."
            ) from None


class _BoardPeriodFilter(django_filters.CharFilter):  # type: ignore[misc]
    field_class = _BoardPeriodField


class _ListField(forms.CharField):
    """Several values in one parameter, which a form can carry as it does any other."""

    def __init__(self, *, allowed: Sequence[str] = (), **options: Any) -> None:
        super().__init__(max_length=NAME_LENGTH, **options)
        self._allowed = allowed

    def clean(self, value: Any) -> tuple[str, ...]:
        listed = [item.strip() for item in super().clean(value).split(LIST_SEPARATOR)]
        values = _each_once([item for item in listed if item])
        if self._allowed and not set(values).issubset(self._allowed):
            raise forms.ValidationError(f"Choose from: {', '.join(self._allowed)}.")
        return values


class _ListFilter(django_filters.CharFilter):  # type: ignore[misc]
    field_class = _ListField


class _EitherField(forms.CharField):
    def clean(self, value: Any) -> Either | None:
        text = super().clean(value)
        if not text:
            return None
        try:
            return Either.parse(text)
        except ValueError:
            raise forms.ValidationError(f"List terms, kinds or mentions, as in {_EITHER_EXAMPLE}.") from None


class _EitherFilter(django_filters.CharFilter):  # type: ignore[misc]
    field_class = _EitherField


def _list(label: str, allowed: Sequence[str] = ()) -> Any:
    return _ListFilter(label=label, allowed=allowed, help_text=f"Put `{LIST_SEPARATOR}` between several.")


def _switch(label: str) -> Any:
    return django_filters.BooleanFilter(label=label, widget=_Tick)


def _id(label: str) -> Any:
    return extend_schema_field(int)(_IdFilter(label=label, min_value=1, max_value=_LARGEST_ID))


def _some_of(choices: Any, label: str, help_text: str) -> Any:
    return django_filters.MultipleChoiceFilter(choices=choices, label=label, help_text=help_text)


def _rows_of(rows: QuerySet[Any], label: str, help_text: str) -> Any:
    return extend_schema_field(int)(_RowsFilter(queryset=rows, label=label, help_text=help_text))


def _terms(label: str, how_many: str) -> Any:
    help_text = f"Term ids. An event must have {how_many} of them. A term stands for all under it too."
    return _rows_of(Term.objects.select_related("axis"), label, help_text)


class SelectionFilter(django_filters.FilterSet):  # type: ignore[misc]
    """Its fields only read and check the address. The `Selection` that they make does the filtering."""

    q = django_filters.CharFilter(label="Words or reference", max_length=NAME_LENGTH)
    dated_by = django_filters.ChoiceFilter(
        choices=DatedBy.choices,
        label="Date",
        empty_label=None,
        help_text="The day that `since`, `until` and charts go by. It is `happened` unless given.",
    )
    since = django_filters.DateFilter(label="From")
    until = django_filters.DateFilter(label="To")
    terms = _terms("About all of these", "each")
    any_terms = _terms("About any of these", "at least one")
    not_terms = _terms("Not about", "none")
    unit = _rows_of(Unit.objects.all(), "Unit", _ANY_OF)
    not_unit = _rows_of(Unit.objects.all(), "Not in these units", _NONE_OF)
    placed_by = django_filters.ChoiceFilter(
        choices=PlacedBy.choices,
        label="Place",
        empty_label=None,
        help_text=(
            "The place that `unit`, `not_unit`, charts and rates go by. It is `found` unless given. "
            "`arose` leaves out what arose in another organisation."
        ),
    )
    origin = django_filters.ChoiceFilter(choices=Origin.choices, label="It arose", empty_label="Anywhere")
    reference_type = django_filters.ChoiceFilter(
        choices=CrossReference.Type.choices, label="With a reference of this type", empty_label="Any or none"
    )
    typed_reference = django_filters.CharFilter(label="With this reference", max_length=NAME_LENGTH)
    harm = _some_of(_HARMS, "Harm", _ANY_OF)
    not_harm = _some_of(_HARMS, "Not with this harm", _NONE_OF)
    least_harm = django_filters.ChoiceFilter(
        choices=_LEAST_HARMS, label="Harm of at least", empty_label="Any"
    )
    kind = _some_of(Kind.choices, "Kind", _ANY_OF)
    not_kind = _some_of(Kind.choices, "Not of this kind", _NONE_OF)
    status = _some_of(Status.choices, "Status", _ANY_OF)
    question = extend_schema_field(int)(
        django_filters.ModelChoiceFilter(
            queryset=Question.objects.select_related("term", "question_set"),
            label="Question",
            empty_label="Any",
        )
    )
    answer = django_filters.CharFilter(
        label="Its answer", help_text=_ANSWER_HELP, max_length=ANSWER_LENGTH + len('""')
    )
    mentions = django_filters.CharFilter(label="Drug, device or condition", max_length=NAME_LENGTH)
    any_mentions = _list("Mentions any of these")
    not_mentions = _list("Mentions none of these")
    either = _EitherFilter(
        label="Any of these terms, kinds or mentions",
        help_text=f"As in `{_EITHER_EXAMPLE}`.",
        max_length=NAME_LENGTH,
    )
    affected = _list("Who was affected", Affected.values)
    not_affected = _list("Not those that affected", Affected.values)
    weekdays = _list("Days of the week on which it happened", WEEKDAYS)
    untagged = _switch("Only events that nobody has tagged")

    uncounted = _switch("Only the reports that are linked to another event, or set aside")
    needs = django_filters.ChoiceFilter(
        choices=Need.choices, label="Only events that need this", help_text="An alert or a reply is waiting."
    )
    expiring = _switch("Only events that are due to be deleted")
    prevented_by = _id("The corrective action that should prevent them")
    board_pack = _BoardPeriodFilter(
        label="A committee pack's serious events", help_text="Its period, as in `2026-10-01..2026-12-31`."
    )
    huddle = extend_schema_field(int)(
        django_filters.ModelChoiceFilter(
            queryset=Unit.objects.all(), label="The unit whose huddle may hear them"
        )
    )

    huddle_arose = extend_schema_field(int)(
        django_filters.ModelChoiceFilter(
            queryset=Unit.objects.all(),
            label="The same, for events that arose there and were found elsewhere",
        )
    )

    triaged_in = django_filters.DateFilter(label="First looked at in", help_text="Any day of the month.")
    closed_in = django_filters.DateFilter(label="Closed in", help_text="Any day of the month.")
    with_bed_days = _switch("On units with bed-days")
    cluster = _id("Cluster")

    class Meta:
        form = SelectionForm

    def __init__(self, data: QueryDict, queryset: QuerySet[Event] | None = None, **options: Any) -> None:
        events = Event.objects.none() if queryset is None else queryset
        super().__init__(_without_blanks(data), events, **options)

    def filter_queryset(self, queryset: QuerySet[Event]) -> QuerySet[Event]:
        return self.selection().apply(queryset, self.request.user)

    def selection(self) -> Selection:
        """Ask only once the filter is known to be valid."""
        chosen = self.form.cleaned_data
        dated_by = DatedBy(chosen["dated_by"] or DatedBy.HAPPENED)
        selection = Selection(
            terms=self._terms_as_sent("terms"),
            any_terms=self._terms_as_sent("any_terms"),
            not_terms=self._terms_as_sent("not_terms"),
            units=tuple(chosen["unit"]),
            not_units=tuple(chosen["not_unit"]),
            placed_by=PlacedBy(chosen["placed_by"] or PlacedBy.FOUND),
            harms=_each_once(chosen["harm"]),
            not_harms=_each_once(chosen["not_harm"]),
            least_harm=chosen["least_harm"],
            kinds=_each_once(chosen["kind"]),
            not_kinds=_each_once(chosen["not_kind"]),
            statuses=_each_once(chosen["status"]),
            dated_by=dated_by,
            since=chosen["since"],
            until=chosen["until"],
            words=chosen["q"],
            question=chosen["question"],
            answer=chosen["answer"],
            untagged=chosen["untagged"],
            uncounted=chosen["uncounted"],
            narrowings=tuple(self._narrowings()),
        )
        if chosen["with_bed_days"]:
            units = units_covered(selection, self.request.user)
            return selection.narrowed(WithBedDays.on(units, dated_by, selection.placed_by))
        return selection

    def _terms_as_sent(self, name: str) -> tuple[Term, ...]:
        """A chart breaks down the term that was chosen last."""
        sent_ids = [int(sent) for sent in self.form[name].data or ()]
        return tuple(sorted(self.form.cleaned_data[name], key=lambda term: sent_ids.index(term.pk)))

    def _narrowings(self) -> Iterator[Narrowing]:
        chosen = self.form.cleaned_data
        if chosen["needs"]:
            yield Needing(Need(chosen["needs"]))
        if chosen["expiring"]:
            yield DueToBeDeleted()
        if chosen["prevented_by"]:
            yield ShouldPrevent(
                get_object_or_404(reviewed_actions(self.request.user), pk=chosen["prevented_by"])
            )
        if chosen["board_pack"]:
            yield chosen["board_pack"]
        if chosen["huddle"]:
            yield SharedWithUnit(chosen["huddle"])
        if chosen["huddle_arose"]:
            yield AroseInUnit(chosen["huddle_arose"])
        if chosen["origin"]:
            yield WithOrigin(Origin(chosen["origin"]))
        if chosen["reference_type"]:
            yield WithReferenceOfType(chosen["reference_type"])
        if chosen["typed_reference"]:
            yield WithReference(chosen["typed_reference"])
        if chosen["mentions"]:
            yield Mentioning(chosen["mentions"])
        if chosen["any_mentions"]:
            yield MentioningAny(chosen["any_mentions"])
        if chosen["not_mentions"]:
            yield MentioningNone(chosen["not_mentions"])
        if chosen["either"]:
            yield chosen["either"]
        if chosen["affected"]:
            yield Affecting(chosen["affected"])
        if chosen["not_affected"]:
            yield NotAffecting(chosen["not_affected"])
        if chosen["weekdays"]:
            yield OnWeekdays(chosen["weekdays"])
        if chosen["triaged_in"]:
            yield TriagedIn(chosen["triaged_in"])
        if chosen["closed_in"]:
            yield ClosedIn(chosen["closed_in"])
        if chosen["cluster"]:
            yield InCluster(chosen["cluster"])


def _without_blanks(query: QueryDict) -> MultiValueDict[str, str]:
    """Bookmarks and saved filters can hold `unit=`, which means any unit."""
    filled = MultiValueDict[str, str]()
    for name, values in query.lists():
        for value in values:
            if value:
                filled.appendlist(name, value)
    return filled


def _each_once(values: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))
