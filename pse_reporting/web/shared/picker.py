"""Choosing terms by typing or browsing. Its buttons submit the form; htmx only makes that quicker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.limits import CHOICES_A_FIELD, NAME_LENGTH, TERMS_AN_EVENT
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.taxonomy.queries import (
    Catalogue,
    catalogue,
    draft_catalogue,
    find_terms,
)
from pse_reporting.web.shared.reporters_questions import fields_brought_by
from pse_reporting.web.shared.requests import as_id

MOST_TERMS_BROWSED = 300
_MOST_TERMS_FOUND = 8
_FIELD_NAMES = (
    "terms",
    "any_terms",
    "not_terms",
    "other-terms",
    "other-any_terms",
    "other-not_terms",
    "parents",
    "replaced_by",
    "factors",
)


@dataclass(frozen=True)
class Branch:
    """One level of an axis that is being browsed."""

    axis: Axis
    path: list[Term]
    children: list[tuple[Term, int]]  # Each comes with the number of its own children.
    left_out: int


class TermPicker(forms.Widget):
    """Each of its buttons posts a verb and a target, as in "add:12", under the name "FIELD-do".

    `hints` is for the report form, and adds advice and follow-up questions. `drafted` offers the draft.
    """

    template_name = "shared/picker/picker.html"
    use_fieldset = True

    def __init__(
        self, *, axes: Sequence[Axis] | None = None, hints: bool = False, drafted: bool = False
    ) -> None:
        super().__init__()
        self.drafted = drafted
        self.axes = axes
        self.hints = hints
        self.is_public = hints
        self.typed = ""
        self.verb = ""
        self.target = 0
        self._posted: Any = {}

    def catalogue(self) -> Catalogue:
        if self.drafted:
            return draft_catalogue()
        return catalogue().accepted if self.is_public else catalogue()

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_find"

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[int]:
        self._posted = data
        self.verb, _, target = data.get(f"{name}-do", "").partition(":")
        self.target = as_id(target)
        starts_afresh = self.verb in ("add", "browse", "axis")
        self.typed = "" if starts_afresh else data.get(f"{name}-find", "")[:NAME_LENGTH]

        chosen_ids = [as_id(sent) for sent in data.getlist(name)[:CHOICES_A_FIELD]]
        if self.verb == "add":
            chosen_ids.append(self.target)
        if self.verb == "remove":
            chosen_ids = [term_id for term_id in chosen_ids if term_id != self.target]
        known = self.catalogue().terms
        return [term_id for term_id in dict.fromkeys(chosen_ids) if term_id in known]

    def _axes(self) -> Sequence[Axis]:
        return list(catalogue().axes.values()) if self.axes is None else self.axes

    def url(self, name: str) -> str:
        query: dict[str, Any] = {
            "name": name,
            "axis": [axis.pk for axis in self._axes()],
            "hints": self.hints or "",
            "drafted": self.drafted or "",
        }
        return f"{reverse('picker')}?{urlencode(query, doseq=True)}"

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        terms = self.catalogue()
        axes = [axis for axis in self._axes() if terms.offers_terms_on(axis)]
        chosen = [terms.terms[_id_of(term)] for term in value or ()]
        found = find_terms(terms, self.typed, [axis.name for axis in axes], _MOST_TERMS_FOUND)
        return {
            "name": name,
            "url": self.url(name),
            "axes": axes,
            "hints": self.hints,
            "typed": self.typed,
            "just_added": self.target if self.verb == "add" else None,
            "focuses_search": self.verb in ("find", "remove"),
            "chosen": [
                (term, terms.hint(term), terms.solutions(term) if self.hints else []) for term in chosen
            ],
            "questions": fields_brought_by(chosen, self._posted) if self.hints else [],
            "found": [(terms.term(match.axis, match.term.code), match.synonym) for match in found],
            "branch": self._browsed_branch(terms, axes),
        }

    def _browsed_branch(self, terms: Catalogue, axes: Sequence[Axis]) -> Branch | None:
        axes_by_id = {axis.pk: axis for axis in axes}
        if self.verb == "axis" and self.target in axes_by_id:
            return _branch(terms, axes_by_id[self.target], parent=None)
        parent = terms.terms.get(self.target)
        if self.verb == "browse" and parent and parent.axis_id in axes_by_id:
            return _branch(terms, axes_by_id[parent.axis_id], parent)
        return None


def _id_of(term: Term | int) -> int:
    """A field's initial value may hold terms, and what was posted holds ids."""
    return term.pk if isinstance(term, Term) else term


def _branch(terms: Catalogue, axis: Axis, parent: Term | None) -> Branch:
    graph = terms.graph[axis.name]
    steps = graph.path(parent.code) if parent else []
    children = graph.offered_children(parent.code if parent else None)
    shown = children[:MOST_TERMS_BROWSED]
    return Branch(
        axis=axis,
        path=[terms.term(axis.name, step.code) for step in steps],
        children=[
            (terms.term(axis.name, child.code), len(graph.offered_children(child.code))) for child in shown
        ],
        left_out=len(children) - len(shown),
    )


class TermsField(forms.Field):
    def __init__(
        self, *, hints: bool = False, drafted: bool = False, most: int = TERMS_AN_EVENT, **kwargs: Any
    ) -> None:
        super().__init__(widget=TermPicker(hints=hints, drafted=drafted), required=False, **kwargs)
        self.most = most

    def clean(self, value: Sequence[int]) -> list[Term]:
        if len(value) > self.most:
            raise ValidationError(f"Choose at most {self.most}.")
        terms = self.widget.catalogue().terms
        return [terms[pk] for pk in value]


@csrf_exempt  # It changes nothing. POST only keeps the typed words out of addresses and logs.
@require_POST
def picker(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("name", "")
    if name not in _FIELD_NAMES:
        raise Http404
    widget = _picker_asked_for(request)
    chosen_ids = widget.value_from_datadict(request.POST, None, name)
    response = HttpResponse(widget.render(name, chosen_ids))
    if widget.verb in ("add", "remove"):
        trigger_client_event(response, "picked", after="settle")
    return response


def _picker_asked_for(request: HttpRequest) -> TermPicker:
    """The picker that `TermPicker.url` describes, with no more terms than this visitor may see."""
    held = permissions_of(request.user)
    drafted = bool(request.GET.get("drafted")) and Permission.CURATE in held
    widget = TermPicker(hints=bool(request.GET.get("hints")), drafted=drafted)
    if held.isdisjoint({Permission.READ_EVENTS, Permission.CURATE}):
        widget.is_public = True
    axis_ids = {as_id(sent) for sent in request.GET.getlist("axis")}
    widget.axes = [axis for axis in widget.catalogue().axes.values() if axis.pk in axis_ids]
    return widget
