"""The filter form of a page, and the events that it chooses."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import capfirst

from pse_reporting.accounts.models import User
from pse_reporting.events.queries import Selection, units_in_scope
from pse_reporting.taxonomy.models import Regrouping
from pse_reporting.taxonomy.queries import stored_sets
from pse_reporting.web.events.selection_filter import TERM_FIELDS, SelectionFilter
from pse_reporting.web.shared.fields import DateInput, offer_units
from pse_reporting.web.shared.picker import TermPicker
from pse_reporting.web.shared.requests import as_id

# These come with a link, and have no field on the page. Clearing the form keeps those that make a list.
_LIST_FIELDS = ("uncounted", "expiring", "prevented_by")
_MARK_FIELDS = (
    "triaged_in",
    "closed_in",
    "with_bed_days",
    "cluster",
    "board_pack",
    "huddle",
    "huddle_arose",
    "either",
    "needs",
)
# These say how a page shows its events.
_PAGE_PARAMETERS = ("all", "order", "sort")

_TICKED_FIELDS = ("unit", "not_unit", "harm", "not_harm", "kind", "not_kind", "status")
_LEAVING_OUT_FIELDS = ("not_terms", "not_unit", "not_harm", "not_kind")
_LISTED_FIELDS = ("any_mentions", "not_mentions", "affected", "not_affected", "weekdays")
_ORIGIN_AND_REFERENCE_FIELDS = ("origin", "reference_type", "typed_reference")
_RARER_FIELDS = ("status", "mentions", *_LISTED_FIELDS, "question", "answer", "untagged")

# A condition's words follow "Events" in a sentence. On a chip they stand alone.
_JOINING_WORDS = re.compile(r"^that (are |were )?")


@dataclass(frozen=True)
class Chip:
    words: str
    query_without_it: str


@dataclass(frozen=True)
class PageFilter:
    """What `events/filters.html` draws."""

    form: forms.Form
    selection: Selection | None  # None while the form has errors.
    query: QueryDict

    @property
    def carried(self) -> list[tuple[str, str]]:
        """The parameters that the form must send again, though it does not show them."""
        return self._sent(*_PAGE_PARAMETERS, *_LIST_FIELDS, *_MARK_FIELDS)

    @property
    def cleared_query(self) -> str:
        cleared = QueryDict(mutable=True)
        cleared.update(dict(self._sent(*_PAGE_PARAMETERS, *_LIST_FIELDS)))
        return cleared.urlencode()

    @property
    def is_a_list_of_its_own(self) -> bool:
        return bool(self._sent(*_LIST_FIELDS, *_MARK_FIELDS))

    @property
    def is_narrowed(self) -> bool:
        """Whether any field under the search box is in use."""
        without_a_field = {"q", "dated_by", "placed_by", *_LIST_FIELDS, *_MARK_FIELDS}
        return self._uses(*(name for name in self.form.fields if name not in without_a_field))

    @property
    def needs_attention(self) -> bool:
        """Whether it has an error, or a term is being picked. Otherwise its sentence stands for it."""
        picker_buttons = [f"{name}-do" for name in TERM_FIELDS]
        return bool(self.form.errors or self._sent(*picker_buttons))

    @property
    def lists_in_use(self) -> list[forms.BoundField]:
        """These come with the answer to a question, and are shown only so that they can be changed."""
        return [self.form[name] for name in _LISTED_FIELDS if self._uses(name)]

    @property
    def leaves_out(self) -> bool:
        return self._uses(*_LEAVING_OUT_FIELDS)

    @property
    def uses_rarer_fields(self) -> bool:
        return self._uses(*_RARER_FIELDS)

    @property
    def uses_origin_or_references(self) -> bool:
        return self._uses(*_ORIGIN_AND_REFERENCE_FIELDS)

    def chips(self) -> list[Chip]:
        parts = self.selection.parts() if self.selection else ()
        return [Chip(capfirst(_JOINING_WORDS.sub("", words)), self._query_for(rest)) for words, rest in parts]

    def regroupings(self) -> QuerySet[Regrouping]:
        """The changes to the taxonomy that changed these counts."""
        terms = (*self.selection.wanted_terms, *self.selection.not_terms) if self.selection else ()
        return Regrouping.objects.filter(affects__in=terms).distinct()

    def _query_for(self, selection: Selection) -> str:
        """This page with another selection. It keeps the page's other options, and starts at the top."""
        query = self.query.copy()
        for name in (*self.form.fields, *(f"{name}-do" for name in TERM_FIELDS)):
            query.pop(self.form.add_prefix(name), None)
        query.pop("page", None)
        for name, value in selection.parameters():
            query.appendlist(self.form.add_prefix(name), value)
        return query.urlencode()

    def _uses(self, *names: str) -> bool:
        return any(self.form[name].data or self._sent(f"{name}-do") for name in names)

    def _sent(self, *names: str) -> list[tuple[str, str]]:
        prefixed = [self.form.add_prefix(name) for name in names]
        return [(name, str(self.query[name])) for name in prefixed if self.query.get(name)]


def page_filter(request: HttpRequest, user: User, prefix: str | None = None) -> PageFilter:
    selection_filter = SelectionFilter(request.GET, request=request, prefix=prefix)
    _fit_for_a_page(selection_filter.form, user)
    selection = selection_filter.selection() if selection_filter.is_valid() else None
    return PageFilter(selection_filter.form, selection, request.GET)


def filter_context(chosen: PageFilter) -> dict[str, Any]:
    return {"filter": chosen, "form": chosen.form, "selection": chosen.selection}


def back_to_the_list(request: HttpRequest) -> HttpResponse:
    """For a page with no filter form of its own. The list shows what is wrong with the filter."""
    query = request.GET.copy()
    query.pop("format", None)
    return redirect(reverse("events", query=query))


def _fit_for_a_page(form: forms.Form, user: User) -> None:
    """The filters are declared for the API, with plain widgets and with help for a programmer."""
    fields: dict[str, Any] = form.fields
    for field in fields.values():
        field.help_text = ""
    fields["q"].widget.attrs["placeholder"] = fields["q"].label
    fields["since"].widget = DateInput()
    fields["until"].widget = DateInput()
    fields["question"].widget.choices = _questions_by_set(as_id(form["question"].data))
    fields["answer"].help_text = "A number or a date can be a range, as in 2..5."
    for name in TERM_FIELDS:
        fields[name].widget = TermPicker()
    for name in _TICKED_FIELDS:
        fields[name].widget = forms.CheckboxSelectMultiple()
        fields[name].widget.choices = fields[name].choices
    offer_units(fields["unit"], units_in_scope(user))
    fields["not_unit"].widget.choices = fields["unit"].widget.choices


def _questions_by_set(chosen_id: int) -> list[Any]:
    """Earlier wordings, and the long sets of outside reports, are left out unless one is chosen."""
    by_set: dict[str, list[tuple[int, str]]] = {}
    for question in stored_sets().wordings.values():
        if question.pk == chosen_id or not (question.replaced or question.question_set.on_request):
            by_set.setdefault(question.question_set.name, []).append((question.pk, question.text))
    return [("", "Any"), *sorted(by_set.items())]
