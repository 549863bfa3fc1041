"""Filtering and searching events and lessons."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

import django_filters
from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema_field

from pse_reporting.accounts.models import Unit
from pse_reporting.events.listing import is_tagged, tagged_under
from pse_reporting.events.models import (
    Answer,
    Event,
    Harm,
    Kind,
    Lesson,
    Report,
    Status,
)
from pse_reporting.events.visibility import (
    visible_to,
)
from pse_reporting.limits import NAME_LENGTH, SEARCH_WORDS
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Question, Term

_SEARCHED = ("narrative", "immediate_action", "prevention", "patient_reference")


def containing(word: str, fields: tuple[str, ...]) -> Q:
    return reduce(or_, (Q(**{f"{field}__icontains": word}) for field in fields))


def lessons_containing(lessons: QuerySet[Lesson], text: str) -> QuerySet[Lesson]:
    for word in text.split()[:SEARCH_WORDS]:
        found = Lesson.objects.filter(
            containing(word, ("title", "what_happened", "what_helped", "terms__label"))
        )
        lessons = lessons.filter(pk__in=found)
    return lessons


class EventFilter(django_filters.FilterSet):  # type: ignore[misc]
    """A search for words needs the `request`, since it also reads the linked reports that its user sees."""

    q = django_filters.CharFilter(label="Words or reference", method="search", max_length=NAME_LENGTH)
    since = django_filters.DateFilter("day", "gte", label="From")
    until = django_filters.DateFilter("day", "lte", label="To")
    unit = django_filters.ModelChoiceFilter(queryset=Unit.objects.all(), label="Unit", empty_label="Any")
    harm = django_filters.ChoiceFilter(choices=Harm.choices, label="Harm", empty_label="Any")
    least_harm = django_filters.ChoiceFilter(
        choices=Harm.choices[1:4], method="harmed", label="Harm of at least", empty_label="Any"
    )
    kind = django_filters.ChoiceFilter(choices=Kind.choices, label="Kind", empty_label="Any")
    terms = extend_schema_field(int)(
        django_filters.ModelMultipleChoiceFilter(
            queryset=Term.objects.select_related("axis"),
            method="tagged",
            help_text="Term ids. An event must have each of them, or a term under it.",
        )
    )
    status = django_filters.ChoiceFilter(choices=Status.choices, label="Status", empty_label="Any")
    question = extend_schema_field(int)(
        django_filters.ModelChoiceFilter(
            queryset=Question.objects.select_related("term"),
            method="answered",
            label="Follow-up question",
            empty_label="Any",
        )
    )
    answer = django_filters.CharFilter(label="Its answer", method="answered", max_length=NAME_LENGTH)
    untagged = django_filters.BooleanFilter(label="Only events that nobody has tagged", method="not_tagged")

    def search(self, events: QuerySet[Event], name: str, text: str) -> QuerySet[Event]:
        reports = Report.objects.filter(
            *(containing(word, _SEARCHED) for word in text.split()[:SEARCH_WORDS])
        )
        terms = catalogue()
        named = [terms.term(each.axis, each.term.code) for each in terms.lookup.named(text, terms.axes)]
        says_it = Q(reference__iexact=text) | Q(pk__in=reports.values("event"))
        linked = visible_to(self.request.user, uncounted=True).filter(says_it, duplicate_of__isnull=False)
        return events.filter(says_it | Q(pk__in=linked.values("duplicate_of")) | tagged_under(named))

    def harmed(self, events: QuerySet[Event], name: str, least: str) -> QuerySet[Event]:
        return events.filter(harm__in=Harm.values[Harm.values.index(least) : -1])

    def tagged(self, events: QuerySet[Event], name: str, terms: Iterable[Term]) -> QuerySet[Event]:
        return events.filter(*(tagged_under([term]) for term in terms))

    def answered(self, events: QuerySet[Event], name: str, value: object) -> QuerySet[Event]:
        question, text = self.form.cleaned_data["question"], self.form.cleaned_data["answer"]
        answers = Answer.objects.filter(question=question) if question else Answer.objects.all()
        # "No" must not find "Not known".
        is_choice = question and text.casefold() in map(str.casefold, question.choices)
        answers = answers.filter(value__iexact=text) if is_choice else answers.filter(value__icontains=text)
        return events.filter(pk__in=answers.values("report__event"))

    def not_tagged(self, events: QuerySet[Event], name: str, wanted: bool) -> QuerySet[Event]:
        return events.filter(~is_tagged()) if wanted else events
