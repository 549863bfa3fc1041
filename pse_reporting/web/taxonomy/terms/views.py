"""The curator's tree of terms."""

from typing import Any

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ontology.graph import MAX_LABEL_LENGTH, AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.matching.text.queries import likely_parents, near_duplicates, related_terms
from pse_reporting.taxonomy import actions
from pse_reporting.taxonomy.actions import add_axis, answer_proposal, restore_term
from pse_reporting.taxonomy.models import Axis, Proposal, Term
from pse_reporting.taxonomy.queries import draft_catalogue, has_draft
from pse_reporting.web.shared.forms import posted, typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import MOST_TERMS_BROWSED, as_id
from pse_reporting.web.taxonomy.terms.forms import KINDS, AxisForm, RetireForm, SplitForm, TermForm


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
        "has_draft": has_draft(),
        "proposals": Proposal.objects.select_related("user", "axis")[:50],
        "found": [terms.term(each.axis, each.term.code) for each in terms.lookup.find(typed, terms.axes, 50)],
        "axes": [
            (axis, KINDS[AxisKind(axis.kind)], len(terms.graph[name].terms), _nodes(axis, None))
            for name, axis in terms.axes.items()
        ],
    }
    return render(request, "taxonomy/terms/tree.html", context)


@needs(Permission.CURATE)
def branch(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = _term(pk)
    return render(request, "taxonomy/terms/branch.html", {"nodes": _nodes(term.axis, term.code)})


@needs(Permission.CURATE)
def edit_axis(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    axis = _axis(pk) if pk else Axis()
    form = AxisForm(posted(request), stored=lambda: model_to_dict(_axis(pk)) if pk else {})
    form.fields["name"].disabled = bool(pk)
    if form.is_valid():
        chosen = form.cleaned_data
        save = actions.edit_axis if pk else add_axis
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
    return render(request, "shared/forms/page.html", {"form": form, "title": axis.name or "Add an axis"})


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
            added = actions.add_term(curator=user, axis=axis, term=form.term())
            if proposal:
                answer_proposal(curator=user, proposal=proposal, accepted=True)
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
    return render(request, "taxonomy/terms/new.html", context)


@needs(Permission.CURATE)
def edit_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term, terms = _term(pk), draft_catalogue()
    form = TermForm(term.axis, posted(request), stored=lambda: _stored_term(pk))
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
        "counts_as": terms.current(pk),
        "nodes": _nodes(term.axis, term.code),
    }
    return render(request, "taxonomy/terms/term.html", context)


@needs(Permission.CURATE)
def retire_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = _term(pk)
    form = RetireForm(posted(request), stored=lambda: _stored_term(pk))
    form.fields["replaced_by"].widget.axes = [term.axis]
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            if "restore" in request.POST:
                restore_term(curator=user, term=term)
            else:
                replacement = next(iter(form.cleaned_data["replaced_by"]), None)
                actions.retire_term(curator=user, term=term, replaced_by=replacement)
            return redirect("term", pk)
    return render(
        request,
        "shared/forms/page.html",
        {"form": form, "title": f"Retire or merge “{term.label}”", "verb": "Retire"},
    )


@needs(Permission.CURATE)
def split_term(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term, form = _term(pk), SplitForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            actions.split_term(curator=user, term=term, labels=form.cleaned_data["labels"])
            return redirect("term", pk)
    return render(
        request, "shared/forms/page.html", {"form": form, "title": f"Split “{term.label}”", "verb": "Split"}
    )
