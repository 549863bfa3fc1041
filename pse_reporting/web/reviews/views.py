"""Reviews: starting one, working on it, and signing it off."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.factors.queries import unrecorded_factors
from pse_reporting.insights.recommender.queries import recommend_for_review
from pse_reporting.matching.libraries.queries import elsewhere_like_events
from pse_reporting.reviews.duties.queries import any_owes_a_duty
from pse_reporting.reviews.investigations.actions import (
    add_factor,
    remove_timeline_entry,
    reopen_review,
    save_timeline_entry,
    sign_off,
    start_review,
    update_review,
)
from pse_reporting.reviews.investigations.queries import (
    events_of_review,
    is_barred_from_signing,
    oversees_review,
    proposed_steps_of,
    responses_behind,
    reviews_visible_to,
    sections_of,
    sign_off_tasks,
    suggested_outcome,
    usual_kind_of_review,
)
from pse_reporting.reviews.models import Action, Review, TimelineEntry
from pse_reporting.taxonomy.models import Term
from pse_reporting.web.events.refusals import latest_if_refused, saying_any_refusal
from pse_reporting.web.reviews.forms import EditForm, SignOffForm, StartForm, TimelineForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import history_of
from pse_reporting.web.shared.outcomes import say_what_was_done
from pse_reporting.web.shared.requests import as_id

# Each part of a review is edited by itself: its page's title, and where on the review's page it is.
_PARTS = {
    "details": ("The review's title, kind and date", None),
    "events": ("The review's events", "events"),
    "factors": ("Contributing factors", "factors"),
    "findings": ("Write the findings", "findings"),
}


def _review(user: User, pk: int) -> Review:
    return get_object_or_404(reviews_visible_to(user).select_related("lead", "signed_off_by"), pk=pk)


@needs(Permission.READ_EVENTS)
def new_review(request: HttpRequest, user: User) -> HttpResponse:
    ticked_ids = [as_id(typed) for typed in request.GET.getlist("event")]
    events = visible_to(user, uncounted=True).filter(pk__in=ticked_ids)
    kind = request.GET.get("kind") or usual_kind_of_review(events)
    form = StartForm(user, Review(kind=kind), events, posted(request))
    if form.is_valid():
        del form.cleaned_data["version"]
        with form.showing_errors():
            review = start_review(user=user, **form.cleaned_data)
            return redirect("review", review.pk)
    context = {"form": form, "title": "Start a review", "verb": "Start the review"}
    return render(request, "shared/forms/page.html", context)


@needs(Permission.READ_EVENTS)
def review_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = _review(user, pk)
    is_adding_an_entry = "text" in request.POST and "remove" not in request.POST
    form = TimelineForm(request.POST if is_adding_an_entry else None, instance=TimelineEntry(review=review))
    if form.is_valid():
        with form.showing_errors():
            save_timeline_entry(user=user, entry=form.instance)
            return redirect(f"{request.path}#timeline")
    elif "remove" in request.POST:
        with saying_any_refusal(request):
            remove_timeline_entry(user=user, review=review, entry_id=as_id(request.POST["remove"]))
            return redirect(f"{request.path}#timeline")
        return redirect("review", pk)  # The refusal is at the top of the page.
    elif "factor" in request.POST:
        factor = get_object_or_404(Term, pk=as_id(request.POST["factor"]))
        with saying_any_refusal(request):
            add_factor(user=user, review=review, factor=factor)
            return redirect(f"{request.path}#factors")
        return redirect("review", pk)
    elif "reopen" in request.POST:
        reopen_review(officer=user, review=review)
        return redirect("review", pk)
    return render(request, "reviews/review.html", _review_context(user, review, form))


def _review_context(user: User, review: Review, timeline_form: TimelineForm) -> dict[str, Any]:
    events = events_of_review(review)  # This comes first, since what follows uses the same events.
    actions = Prefetch("actions", Action.objects.select_related("owner"))
    prefetch_related_objects([review], "sections", "family_questions", "factors", actions)
    is_barred = not review.signed_off_on and is_barred_from_signing(user, review)
    return {
        "review": review,
        "tasks": [] if review.signed_off_on else sign_off_tasks(review),
        "may_sign": oversees_review(user, review) and not is_barred,
        "events": events,
        "responses": responses_behind(review),
        "timeline": review.timeline.select_related("source__event"),
        "timeline_form": timeline_form,
        "waiting_steps": 0 if review.signed_off_on else proposed_steps_of(review).count(),
        "members": review.members.all(),
        "sections": sections_of(review),
        "family_questions": review.family_questions.all(),
        "files": review.files.defer("data"),
        "needs_another_signer": is_barred,
        "factors": review.factors.all(),
        "prompts": [] if review.signed_off_on else unrecorded_factors(user, review),
        "actions": review.actions.all(),
        "recommendations": recommend_for_review(user, review),
        "elsewhere": elsewhere_like_events(user, events),
        "history": history_of(review),
        "today": today(),
    }


@needs(Permission.READ_EVENTS)
def edit_review(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = _review(user, pk)
    part = request.GET.get("part", "")
    title, fragment = _PARTS.get(part, ("Edit the review", None))
    form = EditForm(user, review, posted(request), part=part)
    if form.is_valid():
        changes = form.changes()
        version = changes.pop("version")
        with form.showing_errors(), form.editing(review):
            changed = update_review(
                user=user, review=review, version=version, changes=changes, confirmed=form.confirmed
            )
            say_what_was_done(request, "Saved." if changed else None)
            return redirect(reverse("review", args=[pk], fragment=fragment))
    context = {
        "form": form,
        "review": review,
        "title": title,
        "history": latest_if_refused(form, partial(history_of, review)),
    }
    return render(request, "reviews/form.html", context)


@needs(Permission.REVIEW)
def sign_off_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = _review(user, pk)
    initial = {"version": review.version, "outcome": suggested_outcome(review)}
    form = SignOffForm(posted(request), initial=initial)
    if form.is_valid():
        with form.showing_errors(), form.editing(review):
            sign_off(officer=user, review=review, confirmed=form.confirmed, **form.cleaned_data)
            done = "Signed off. The reporters have been told."
            if any_owes_a_duty(user, review.events.all()):
                done += " A disclosure or an outside report is still owed, and is listed under Duties."
            messages.success(request, done)
            return redirect("review", pk)
    context = {
        "form": form,
        "review": review,
        "tasks": sign_off_tasks(review),
        "title": "Sign off the review",
        "verb": "Sign off",
        "history": latest_if_refused(form, partial(history_of, review)),
    }
    return render(request, "reviews/sign_off.html", context)
