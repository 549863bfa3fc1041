"""The curator's tree of terms."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

import ontology
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.limits import NAME_LENGTH, TEXT_LENGTH
from pse_reporting.taxonomy import actions
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.access import needs
from pse_reporting.web.forms import Form, LinesField, TextField, posted, typed_search
from pse_reporting.web.picker import TermsField, as_id

KINDS = {
    AxisKind.SUBJECT: "Reporters say what went wrong",
    AxisKind.CIRCUMSTANCE: "Reporters say what else played a part",
    AxisKind.REVIEW: "Officers add it in review",
    AxisKind.REMEDY: "Officers record the kind of fix",
    AxisKind.UNIT: "It comes from the unit",
}


class AxisForm(Form):
    name = forms.CharField(max_length=MAX_CODE_LENGTH)
    question = forms.CharField(help_text="How the form asks for it.", max_length=NAME_LENGTH, required=False)
    kind = forms.ChoiceField(label="How is it used?", choices=list(KINDS.items()), widget=forms.RadioSelect)


class TermForm(Form):
    label = forms.CharField(
        max_length=MAX_LABEL_LENGTH, error_messages={"required": "Give the term a label."}
    )
    code = forms.CharField(
        help_text="It can never change. Leave it empty to have one made.",
        max_length=MAX_CODE_LENGTH,
        required=False,
    )
    definition = TextField(rows=2, max_length=TEXT_LENGTH, required=False)
    synonyms = LinesField(
        help_text="What staff might type, one a line.", max_length=TEXT_LENGTH, required=False
    )
    hint = TextField(
        help_text="What a report should include.", rows=2, max_length=TEXT_LENGTH, required=False
    )
    solutions = LinesField(
        label="Common solutions",
        help_text="One a line, strongest first.",
        max_length=TEXT_LENGTH,
        required=False,
    )
    parents = TermsField(
        label="Comes under",
        help_text="With none, it is at the top. A move changes what old events count under, with a notice.",
    )

    def __init__(self, axis: Axis, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["parents"].widget.axes = [axis]

    def term(self) -> ontology.Term:
        parents = [parent.code for parent in self.cleaned_data["parents"]]
        return ontology.Term.of(self.cleaned_data | {"parents": parents})


class RetireForm(Form):
    replaced_by = TermsField(
        label="Count its events under",
        help_text="Optional. Old events keep the term itself, and their lists will mention the change.",
        most=1,
    )


def _nodes(axis: Axis, code: str | None) -> list[tuple[Term, int]]:
    terms = catalogue()
    graph = terms.graph[axis.name]
    return [
        (terms.term(axis.name, child.code), len(graph.children(child.code))) for child in graph.children(code)
    ]


def _term(pk: int) -> Term:
    if term := catalogue().terms.get(pk):
        return term
    raise Http404


@needs(Permission.CURATE)
def tree(request: HttpRequest, user: User) -> HttpResponse:
    terms, typed = catalogue(), typed_search(request)
    context = {
        "typed": typed,
        "found": [terms.term(each.axis, each.term.code) for each in terms.lookup.find(typed, terms.axes, 50)],
        "axes": [
            (axis, KINDS[AxisKind(axis.kind)], len(terms.graph[name].terms), _nodes(axis, None))
            for name, axis in terms.axes.items()
        ],
    }
    return render(request, "terms/tree.html", context)


@needs(Permission.CURATE)
def branch(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = _term(pk)
    return render(request, "terms/branch.html", {"nodes": _nodes(term.axis, term.code)})


@needs(Permission.CURATE)
def edit_axis(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    axis = get_object_or_404(Axis, pk=pk) if pk else Axis()
    form = AxisForm(posted(request), initial=vars(axis))
    form.fields["name"].disabled = bool(pk)
    if form.is_valid():
        chosen = form.cleaned_data
        with form.showing_errors():
            save = actions.edit_axis if pk else actions.add_axis
            save(
                curator=user, name=chosen["name"], kind=AxisKind(chosen["kind"]), question=chosen["question"]
            )
            messages.success(request, "Axis saved.")
            return redirect("terms")
    return render(request, "forms/page.html", {"form": form, "title": axis.name or "Add an axis"})


@needs(Permission.CURATE)
def add_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    axis = get_object_or_404(Axis, pk=pk)
    parents = axis.terms.filter(pk=as_id(request.GET.get("under")))
    form = TermForm(axis, posted(request), initial={"parents": list(parents)})
    if form.is_valid():
        with form.showing_errors():
            added = actions.add_term(curator=user, axis=axis, term=form.term())
            messages.success(request, f"“{added.label}” is added.")
            return redirect("term", added.pk)
    return render(
        request, "forms/page.html", {"form": form, "title": f"Add a term to {axis.name}", "verb": "Add"}
    )


@needs(Permission.CURATE)
def edit_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term, terms = _term(pk), catalogue()
    parents = [terms.term(term.axis.name, code) for code in term.parents]
    form = TermForm(term.axis, posted(request), initial=vars(term) | {"parents": parents})
    del form.fields["code"]
    if form.is_valid():
        with form.showing_errors():
            actions.edit_term(curator=user, term=term, edited=form.term())
            messages.success(request, "Term saved.")
            return redirect("term", pk)
    context = {
        "form": form,
        "term": term,
        "counts_as": terms.current(pk),
        "nodes": _nodes(term.axis, term.code),
    }
    return render(request, "terms/term.html", context)


@needs(Permission.CURATE)
def retire_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = _term(pk)
    form = RetireForm(posted(request))
    form.fields["replaced_by"].widget.axes = [term.axis]
    if form.is_valid():
        with form.showing_errors():
            if "restore" in request.POST:
                actions.restore_term(curator=user, term=term)
            else:
                replacement = next(iter(form.cleaned_data["replaced_by"]), None)
                actions.retire_term(curator=user, term=term, replaced_by=replacement)
            return redirect("term", pk)
    return render(
        request, "forms/page.html", {"form": form, "title": f"Retire “{term.label}”", "verb": "Retire"}
    )
