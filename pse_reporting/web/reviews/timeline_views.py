"""The steps proposed for a review's timeline, beside the words that they came from."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.investigations.actions import accept_steps, drop_steps, paste_note
from pse_reporting.reviews.investigations.queries import proposed_steps_of, reviews_visible_to, stretches_of
from pse_reporting.reviews.models import Review, TimelineSource
from pse_reporting.web.events.refusals import saying_any_refusal
from pse_reporting.web.reviews.forms import PasteForm, ProposedStepForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id


@needs(Permission.READ_EVENTS)
def proposed_steps(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    """Each timeline source has a page to itself."""
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    form = PasteForm(request.POST if "text" in request.POST else None)
    if form.is_valid():
        with form.showing_errors():
            pasted = paste_note(user=user, review=review, **form.cleaned_data)
            return _to_page(review, list(review.accounts.all()).index(pasted) + 1)
    elif "accept" in request.POST:
        with saying_any_refusal(request):
            accept_steps(user=user, review=review, ids=_step_ids(request.POST["accept"]))
        return redirect(request.get_full_path())
    elif "drop" in request.POST:
        with saying_any_refusal(request):
            drop_steps(user=user, review=review, ids=_step_ids(request.POST["drop"]))
        return redirect(request.get_full_path())

    page = Paginator(review.accounts.all(), 1).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"review": review, "page": page, "form": form}
    if page:
        context.update(_source_context(page[0]))
    return render(request, "reviews/proposed_steps.html", context)


@needs(Permission.READ_EVENTS)
def edit_step(request: HttpRequest, user: User, pk: int, entry: int) -> HttpResponse:
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    page_number = as_id(request.GET.get("page")) or 1
    step = proposed_steps_of(review).filter(pk=entry).first()
    if step is None:
        messages.error(request, "That step has been accepted or dropped already.")
        return _to_page(review, page_number)
    form = ProposedStepForm(posted(request), initial=model_to_dict(step))
    if form.is_valid():
        with form.showing_errors():
            accept_steps(user=user, review=review, ids=[step.pk], edits=form.cleaned_data)
            return _to_page(review, page_number)
    context = {"form": form, "review": review, "title": "Edit the step", "verb": "Add to the timeline"}
    return render(request, "reviews/form.html", context)


def _source_context(source: TimelineSource) -> dict[str, Any]:
    steps = list(source.steps.all())
    return {
        "source": source,
        "stretches": stretches_of(source),
        "steps": steps,
        "all_step_ids": " ".join(str(step.pk) for step in steps),
    }


def _step_ids(button_value: str) -> list[int]:
    return [as_id(typed) for typed in button_value.split()]


def _to_page(review: Review, number: int) -> HttpResponse:
    return redirect(reverse("review-draft", args=[review.pk], query={"page": number}))
