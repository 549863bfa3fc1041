"""The curator's tree of terms, and the pages that edit its axes and terms in the draft."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ontology.graph import AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.matching.text.queries import likely_parents, near_duplicates, related_terms
from pse_reporting.taxonomy import actions
from pse_reporting.taxonomy.models import Axis, Proposal, Question, Term
from pse_reporting.taxonomy.queries import draft_catalogue, drafted_terms_matching, has_draft
from pse_reporting.web.shared.forms import posted, typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import MOST_TERMS_BROWSED
from pse_reporting.web.shared.requests import as_id
from pse_reporting.web.taxonomy.terms.forms import AXIS_KIND_LABELS, AxisForm, RetireForm, SplitForm, TermForm

_PROPOSALS_LISTED = 50


@dataclass(frozen=True)
class Node:
    term: Term
    child_count: int


@dataclass(frozen=True)
class Branch:
    """The first of the terms that are directly under a term, or at the top of an axis."""

    nodes: list[Node]
    has_more: bool


@dataclass(frozen=True)
class ListedAxis:
    axis: Axis
    kind_label: str
    term_count: int
    top: Branch


@needs(Permission.CURATE)
def tree(request: HttpRequest, user: User) -> HttpResponse:
    typed = typed_search(request)
    context = {
        "typed": typed,
        "has_draft": has_draft(),
        "proposals": Proposal.objects.select_related("user", "axis")[:_PROPOSALS_LISTED],
        "found": drafted_terms_matching(typed),
        "axes": [_listed(axis) for axis in draft_catalogue().axes.values()],
    }
    return render(request, "taxonomy/terms/tree.html", context)


@needs(Permission.CURATE)
def branch(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = _drafted_term(pk)
    return render(request, "taxonomy/terms/branch.html", {"branch": _branch(term.axis, under=term.code)})


@needs(Permission.CURATE)
def edit_axis(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    if pk:
        title = _drafted_axis(pk).name
        form = AxisForm(posted(request), stored=lambda: model_to_dict(_drafted_axis(pk)))
        form.fields["name"].disabled = True
    else:
        title = "Add an axis"
        form = AxisForm(posted(request))
    if form.is_valid():
        answers = form.cleaned_data
        kind = AxisKind(answers["kind"])
        save = actions.edit_axis if pk else actions.add_axis
        with form.showing_errors():
            with form.overwriting():
                save(curator=user, name=answers["name"], kind=kind, question=answers["question"])
            messages.success(request, "Axis saved in the draft.")
            return redirect("terms")
    return render(request, "shared/forms/page.html", {"form": form, "title": title})


@needs(Permission.CURATE)
def add_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    axis = _drafted_axis(pk)
    proposal = Proposal.objects.filter(pk=as_id(request.GET.get("proposal"))).first()
    initial = {
        "parents": _parents_in_address(request, axis),
        "label": proposal.label if proposal else None,
    }
    form = TermForm(axis, posted(request), initial=initial)

    label = form.label_so_far()
    parent_ids = form.parent_ids_so_far()
    alike = [term for term in near_duplicates(axis.name, label) if term.pk not in parent_ids]
    needs_warning = alike and request.POST.get("warned-of") != label
    if form.is_valid() and not needs_warning:
        with form.showing_errors():
            added = actions.add_term(curator=user, axis=axis, term=form.term())
            if proposal:
                actions.answer_proposal(curator=user, proposal=proposal, accepted=True)
            messages.success(request, f"“{added.label}” is added to the draft.")
            return redirect("term", added.pk)

    context = {
        "form": form,
        "title": f"Add a term to {axis.name}",
        "verb": "Add",
        "alike": alike,
        "warned_of": label,
        "likely_parents": [] if parent_ids else likely_parents(axis.name, label),
    }
    return render(request, "taxonomy/terms/new_term.html", context)


def _parents_in_address(request: HttpRequest, axis: Axis) -> list[Term]:
    """The link “Add a term under it” names one."""
    parent = draft_catalogue().terms.get(as_id(request.GET.get("under")))
    if parent and parent.axis == axis:
        return [parent]
    return []


@needs(Permission.CURATE)
def edit_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = _drafted_term(pk)
    form = TermForm(term.axis, posted(request), stored=lambda: _stored_answers(pk))
    del form.fields["code"]
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                actions.edit_term(curator=user, term=term, edited=form.term())
            messages.success(request, "Term saved in the draft.")
            return redirect("term", pk)
    context = {
        "form": form,
        "term": term,
        "has_draft": has_draft(),
        "related": related_terms([term]) if term.published else [],
        "counts_as": draft_catalogue().current(pk),
        "questions": Question.objects.filter(term__in=draft_catalogue().with_merged(term), replaced=False),
        "branch": _branch(term.axis, under=term.code),
    }
    return render(request, "taxonomy/terms/term.html", context)


@needs(Permission.CURATE)
def retire_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = _drafted_term(pk)
    form = RetireForm(term.axis, posted(request), stored=lambda: _stored_answers(pk))
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            if "restore" in request.POST:
                actions.restore_term(curator=user, term=term)
            else:
                actions.retire_term(curator=user, term=term, replaced_by=form.replacement())
            return redirect("term", pk)
    context = {"form": form, "title": f"Retire or merge “{term.label}”", "verb": "Retire", "term": term}
    return render(request, "taxonomy/terms/form_about_a_term.html", context)


@needs(Permission.CURATE)
def split_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = _drafted_term(pk)
    form = SplitForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            actions.split_term(curator=user, term=term, labels=form.cleaned_data["labels"])
            return redirect("term", pk)
    context = {"form": form, "title": f"Split “{term.label}”", "verb": "Split", "term": term}
    return render(request, "taxonomy/terms/form_about_a_term.html", context)


def _drafted_axis(pk: int) -> Axis:
    row = get_object_or_404(Axis.everything, pk=pk)
    return draft_catalogue().axes[row.name]


def _drafted_term(pk: int) -> Term:
    term = draft_catalogue().terms.get(pk)
    if term is None:
        raise Http404
    return term


def _stored_answers(pk: int) -> dict[str, Any]:
    """The term as the draft has it now, by the names of the forms' fields."""
    term = _drafted_term(pk)
    draft = draft_catalogue()
    answers = model_to_dict(term, ["label", "definition", "synonyms", "hint", "solutions"])
    answers["parents"] = [draft.term(term.axis.name, code) for code in term.parents]
    answers["replaced_by"] = [draft.term(term.axis.name, term.replaced_by)] if term.replaced_by else []
    return answers


def _listed(axis: Axis) -> ListedAxis:
    return ListedAxis(
        axis=axis,
        kind_label=AXIS_KIND_LABELS[AxisKind(axis.kind)],
        term_count=len(draft_catalogue().graph[axis.name].terms),
        top=_branch(axis, under=None),
    )


def _branch(axis: Axis, *, under: str | None) -> Branch:
    draft = draft_catalogue()
    graph = draft.graph[axis.name]
    children = graph.children(under)
    nodes = [
        Node(draft.term(axis.name, child.code), child_count=len(graph.children(child.code)))
        for child in children[:MOST_TERMS_BROWSED]
    ]
    return Branch(nodes, has_more=len(children) > len(nodes))
