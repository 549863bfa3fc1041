"""Listing, filtering and searching events."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

import django_filters
from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from drf_spectacular.utils import extend_schema_field

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import (
    Annotation,
    Answer,
    Event,
    Harm,
    Kind,
    Lesson,
    Report,
    Source,
    Status,
)
from pse_reporting.events.visibility import (
    Scope,
    published_lessons,
    readable_attachments,
    readable_messages,
    visible_to,
)
from pse_reporting.limits import NAME_LENGTH, SEARCH_WORDS
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Question, Term

_SEARCHED = ("narrative", "immediate_action", "prevention", "patient_reference")


def with_details(events: QuerySet[Event]) -> QuerySet[Event]:
    """Everything that a list shows, in a fixed number of queries."""
    return events.select_related("unit__site").prefetch_related(
        Prefetch("reports", Report.objects.select_related("reporter")),
        "annotations",
        Prefetch("lessons", published_lessons()),
    )


def conversation_for(scope: Scope, path: str = "") -> list[Prefetch[Any]]:
    """To prefetch with reports, which lie at `path`: the messages and files that this reader may see."""
    return [
        Prefetch(f"{path}messages", readable_messages(scope).select_related("author")),
        Prefetch(f"{path}attachments", readable_attachments(scope).defer("data")),
    ]


def with_conversation(reports: QuerySet[Report], scope: Scope) -> QuerySet[Report]:
    reports = reports.select_related("reporter", "event")
    return reports.prefetch_related("answers__question", *conversation_for(scope))


def newest_first(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.order_by(F("day").desc(nulls_last=True), "-pk")


def tagged_under(terms: Iterable[Term], known: Catalogue | None = None) -> Q:
    known = known or catalogue()
    term_ids = [pk for term in terms for pk in known.descendant_ids(term)]
    return Q(pk__in=Annotation.objects.filter(removed_at=None, term__in=term_ids).values("event"))


def is_tagged() -> Exists:
    """By a person or an import. The unit's own terms do not count."""
    return Exists(
        Annotation.objects.filter(event=OuterRef("pk"), removed_at=None).exclude(source=Source.UNIT)
    )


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
