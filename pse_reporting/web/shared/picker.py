"""Choosing terms by typing or browsing. Its buttons submit the form; htmx only makes that quicker."""

from collections.abc import Mapping, Sequence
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
from pse_reporting.taxonomy.models import Axis, Question, Term
from pse_reporting.taxonomy.queries import Catalogue, catalogue, draft_catalogue, questions_for

MOST_TERMS_BROWSED = 300
_NAMES = ("terms", "parents", "replaced_by", "factors", "other-terms")


def as_id(text: object) -> int:
    """The number in a parameter, or 0, which no row has."""
    text = str(text)
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else 0


class TermPicker(forms.Widget):
    template_name = "shared/picker/picker.html"
    use_fieldset = True

    def __init__(
        self, *, axes: Sequence[Axis] | None = None, hints: bool = False, drafted: bool = False
    ) -> None:
        super().__init__()
        self.drafted = drafted
        self.axes = axes
        self.hints = hints
        self.is_public = hints  # the report form's
        self.typed, self.verb, self.target = "", "", 0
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
        self.typed = (
            "" if self.verb in ("add", "browse", "axis") else data.get(f"{name}-find", "")[:NAME_LENGTH]
        )
        sent = data.getlist(name)[:CHOICES_A_FIELD]
        chosen = [*map(as_id, sent), *([self.target] if self.verb == "add" else [])]
        known = self.catalogue().terms
        return [
            pk for pk in dict.fromkeys(chosen) if pk in known and (self.verb, self.target) != ("remove", pk)
        ]

    def answer_to(self, question: Question) -> str:
        return str(self._posted.get(f"answer-{question.pk}", "")).strip()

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
        axes = self._axes()
        chosen = [terms.terms[getattr(term, "pk", term)] for term in value or ()]
        found = terms.lookup.find(self.typed, [axis.name for axis in axes])
        return {
            "name": name,
            "url": self.url(name),
            "axes": axes,
            "hints": self.hints,
            "typed": self.typed,
            "verb": self.verb,
            "target": self.target,
            "chosen": [(term, terms.solutions(term) if self.hints else []) for term in chosen],
            "questions": [
                (each, self.answer_to(each)) for each in questions_for(chosen if self.hints else [])
            ],
            "found": [(terms.term(each.axis, each.term.code), each.synonym) for each in found],
            "branch": self._branch(terms, axes),
        }

    def _branch(self, terms: Catalogue, axes: Sequence[Axis]) -> Mapping[str, Any] | None:
        under = terms.terms.get(self.target) if self.verb == "browse" else None
        wanted = under.axis_id if under else self.target if self.verb == "axis" else 0
        axis = next((axis for axis in axes if axis.pk == wanted), None)
        if axis is None:
            return None
        graph = terms.graph[axis.name]
        children = graph.offered_children(under.code if under else None)
        return {
            "axis": axis,
            "path": [terms.term(axis.name, step.code) for step in graph.path(under.code)] if under else [],
            "children": [
                (terms.term(axis.name, child.code), len(graph.offered_children(child.code)))
                for child in children[:MOST_TERMS_BROWSED]
            ],
            "more": len(children[MOST_TERMS_BROWSED:]),
        }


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


@csrf_exempt  # it changes nothing; POST only keeps the typed words out of addresses and logs
@require_POST
def picker(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("name", "")
    if name not in _NAMES:
        raise Http404
    wanted = set(map(as_id, request.GET.getlist("axis")))
    held = permissions_of(request.user)
    drafted = bool(request.GET.get("drafted")) and Permission.CURATE in held
    widget = TermPicker(hints=bool(request.GET.get("hints")), drafted=drafted)
    if held.isdisjoint({Permission.READ_EVENTS, Permission.CURATE}):
        widget.is_public = True
    widget.axes = [axis for axis in widget.catalogue().axes.values() if axis.pk in wanted]
    response = HttpResponse(widget.render(name, widget.value_from_datadict(request.POST, None, name)))
    if widget.verb in ("add", "remove"):
        trigger_client_event(response, "picked", after="settle")
    return response
