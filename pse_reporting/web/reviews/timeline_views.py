"""A review's draft timeline, beside the words that it came from."""

from collections.abc import Iterator
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.investigations.actions import paste_note, settle_steps
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.models import DraftStep
from pse_reporting.web.reviews.forms import PasteForm, StepForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id


@needs(Permission.READ_EVENTS)
def draft(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    form = PasteForm(request.POST if "text" in request.POST else None)
    if form.is_valid():
        with form.showing_errors():
            account = paste_note(user=user, review=review, **form.cleaned_data)
            return redirect(f"{request.path}?page={list(review.accounts.all()).index(account) + 1}")
    elif not review.signed_off_on and (
        pressed := next((n for n in ("accept", "drop") if n in request.POST), "")
    ):
        ids = list(map(as_id, request.POST[pressed].split()))
        settle_steps(user=user, review=review, ids=ids, accept=pressed == "accept")
        return redirect(request.get_full_path())
    page = Paginator(review.accounts.all(), 1).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"review": review, "page": page, "form": form}
    for account in page:
        steps = list(account.steps.all())
        context |= {
            "account": account,
            "steps": steps,
            "pieces": list(_pieces(account.text, steps)),
            "all": " ".join(str(step.pk) for step in steps),
        }
    return render(request, "reviews/timeline_draft.html", context)


def _pieces(text: str, steps: list[DraftStep]) -> Iterator[tuple[str, DraftStep | None]]:
    """A redaction moves words, so they are looked for."""
    position = 0
    for step in sorted(steps, key=lambda step: step.start):
        start = step.start if text.startswith(step.words, step.start) else text.find(step.words, position)
        if start >= position:
            yield text[position:start], None
            yield step.words, step
            position = start + len(step.words)
    yield text[position:], None


@needs(Permission.READ_EVENTS)
def edit_step(request: HttpRequest, user: User, pk: int, entry: int) -> HttpResponse:
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    step = get_object_or_404(DraftStep, account__review=review, pk=entry)
    form = StepForm(posted(request), initial=vars(step))
    if form.is_valid():
        with form.showing_errors():
            settle_steps(user=user, review=review, ids=[step.pk], accept=True, edits=form.cleaned_data)
            return redirect(
                f"{reverse('review-draft', args=[pk])}?page={as_id(request.GET.get('page')) or 1}"
            )
    return render(
        request,
        "shared/forms/page.html",
        {"form": form, "title": "Edit the step", "verb": "Add to the timeline"},
    )
