"""The curator's tree of terms."""

from typing import Any

from django import forms
from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

import ontology
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.limits import NAME_LENGTH, TEXT_LENGTH
from pse_reporting.matching.text.related_terms import likely_parents, near_duplicates, related_terms
from pse_reporting.taxonomy import drafting
from pse_reporting.taxonomy.catalogue import draft_catalogue
from pse_reporting.taxonomy.models import Axis, Proposal, Term
from pse_reporting.web.shared.forms import Form, LinesField, OverwritingForm, TextField, posted, typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import MOST_TERMS_BROWSED, TermsField, as_id

KINDS = {
    AxisKind.SUBJECT: "Reporters say what went wrong",
    AxisKind.CIRCUMSTANCE: "Reporters say what else played a part",
    AxisKind.REVIEW: "Officers add it in review",
    AxisKind.REMEDY: "Officers record the kind of fix",
    AxisKind.UNIT: "It comes from the unit",
}


class AxisForm(OverwritingForm):
    name = forms.CharField(max_length=MAX_CODE_LENGTH)
    question = forms.CharField(help_text="How the form asks for it.", max_length=NAME_LENGTH, required=False)
    kind = forms.ChoiceField(label="How is it used?", choices=list(KINDS.items()), widget=forms.RadioSelect)


class TermForm(OverwritingForm):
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
        drafted=True,
        help_text="With none, it is at the top. A move changes what old events count under, with a notice.",
    )

    def __init__(self, axis: Axis, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["parents"].widget.axes = [axis]

    def term(self) -> ontology.Term:
        parents = [parent.code for parent in self.cleaned_data["parents"]]
        return ontology.Term.of(self.cleaned_data | {"parents": parents})


class RetireForm(OverwritingForm):
    replaced_by = TermsField(
        label="Merge it into",
        drafted=True,
        help_text="Optional. Its events then count there, and its names and the terms under it move there.",
        most=1,
    )


class SplitForm(Form):
    labels = LinesField(
        label="The terms to offer in its place",
        help_text="One a line. They come under it, so its old events and its count carry on.",
        max_length=5_000,
    )


def _nodes(axis: Axis, code: str | None) -> list[tuple[Term, int]]:
    terms = draft_catalogue()
    graph = terms.graph[axis.name]
    shown = graph.children(code)[: MOST_TERMS_BROWSED + 1]  # the last only says that there are more
    return [(terms.term(axis.name, child.code), len(graph.children(child.code))) for child in shown]


def _axis(pk: int) -> Axis:
    return draft_catalogue().axes[get_object_or_404(Axis.everything, pk=pk).name]


def _term(pk: int) -> Term:
    if term := draft_catalogue().terms.get(pk):
        return term
    raise Http404


def _stored_term(pk: int) -> dict[str, Any]:
    term = _term(pk)
    terms = draft_catalogue()
    return model_to_dict(term, ["label", "definition", "synonyms", "hint", "solutions"]) | {
        "parents": [terms.term(term.axis.name, code) for code in term.parents],
        "replaced_by": [terms.term(term.axis.name, term.replaced_by)] if term.replaced_by else [],
    }


@needs(Permission.CURATE)
def tree(request: HttpRequest, user: User) -> HttpResponse:
    terms, typed = draft_catalogue(), typed_search(request)
    context = {
        "typed": typed,
        "has_draft": drafting.has_draft(),
        "proposals": Proposal.objects.select_related("user", "axis")[:50],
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
    axis = _axis(pk) if pk else Axis()
    form = AxisForm(posted(request), stored=lambda: model_to_dict(_axis(pk)) if pk else {})
    form.fields["name"].disabled = bool(pk)
    if form.is_valid():
        chosen = form.cleaned_data
        save = drafting.edit_axis if pk else drafting.add_axis
        with form.showing_errors():
            with form.overwriting():
                save(
                    curator=user,
                    name=chosen["name"],
                    kind=AxisKind(chosen["kind"]),
                    question=chosen["question"],
                )
            messages.success(request, "Axis saved in the draft.")
            return redirect("terms")
    return render(request, "forms/page.html", {"form": form, "title": axis.name or "Add an axis"})


@needs(Permission.CURATE)
def add_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    axis, terms = _axis(pk), draft_catalogue()
    proposal = Proposal.objects.filter(pk=as_id(request.GET.get("proposal"))).first()
    under = terms.terms.get(as_id(request.GET.get("under")))
    initial = {
        "parents": [under] if under and under.axis == axis else [],
        "label": proposal and proposal.label,
    }
    form = TermForm(axis, posted(request), initial=initial)
    label = (form["label"].value() or "").strip()[:MAX_LABEL_LENGTH]
    chosen = [getattr(parent, "pk", parent) for parent in form["parents"].value()]
    alike = [term for term in near_duplicates(axis.name, label) if term.pk not in chosen]
    if form.is_valid() and (not alike or request.POST.get("warned-of") == label):
        with form.showing_errors():
            added = drafting.add_term(curator=user, axis=axis, term=form.term())
            if proposal:
                drafting.answer_proposal(curator=user, proposal=proposal, accepted=True)
            messages.success(request, f"“{added.label}” is added to the draft.")
            return redirect("term", added.pk)
    context = {
        "form": form,
        "title": f"Add a term to {axis.name}",
        "verb": "Add",
        "alike": alike,
        "warned_of": label,
        "likely_parents": [] if chosen else likely_parents(axis.name, label),
    }
    return render(request, "terms/new.html", context)


@needs(Permission.CURATE)
def edit_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term, terms = _term(pk), draft_catalogue()
    form = TermForm(term.axis, posted(request), stored=lambda: _stored_term(pk))
    del form.fields["code"]
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                drafting.edit_term(curator=user, term=term, edited=form.term())
            messages.success(request, "Term saved in the draft.")
            return redirect("term", pk)
    context = {
        "form": form,
        "term": term,
        "has_draft": drafting.has_draft(),
        "related": related_terms([term]) if term.published else [],
        "counts_as": terms.current(pk),
        "nodes": _nodes(term.axis, term.code),
    }
    return render(request, "terms/term.html", context)


@needs(Permission.CURATE)
def retire_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = _term(pk)
    form = RetireForm(posted(request), stored=lambda: _stored_term(pk))
    form.fields["replaced_by"].widget.axes = [term.axis]
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            if "restore" in request.POST:
                drafting.restore_term(curator=user, term=term)
            else:
                replacement = next(iter(form.cleaned_data["replaced_by"]), None)
                drafting.retire_term(curator=user, term=term, replaced_by=replacement)
            return redirect("term", pk)
    return render(
        request,
        "forms/page.html",
        {"form": form, "title": f"Retire or merge “{term.label}”", "verb": "Retire"},
    )


@needs(Permission.CURATE)
def split_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term, form = _term(pk), SplitForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            drafting.split_term(curator=user, term=term, labels=form.cleaned_data["labels"])
            return redirect("term", pk)
    return render(
        request, "forms/page.html", {"form": form, "title": f"Split “{term.label}”", "verb": "Split"}
    )
