"""Reviews: starting one, working on it, and signing it off."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to, with_details
from pse_reporting.insights.factors.queries import unrecorded_factors
from pse_reporting.insights.recommender.queries import recommend_for_review
from pse_reporting.reviews.duties.queries import owed_duties
from pse_reporting.reviews.investigations import actions
from pse_reporting.reviews.investigations.actions import (
    remove_timeline_entry,
    reopen_review,
    save_timeline_entry,
    start_review,
    update_review,
)
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.models import DraftStep, Review, TimelineEntry
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.reviews.forms import EditForm, SignOffForm, StartForm, TimelineForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import history_of
from pse_reporting.web.shared.outcomes import say_what_was_done
from pse_reporting.web.shared.picker import as_id


def _review(user: User, pk: int) -> Review:
    return get_object_or_404(reviews_visible_to(user), pk=pk)


@needs(Permission.READ_EVENTS)
def review_list(request: HttpRequest, user: User) -> HttpResponse:
    reviews = (
        reviews_visible_to(user)
        .annotate(event_count=Count(Coalesce("events__duplicate_of", "events"), distinct=True))
        .order_by("-pk")
        .select_related("lead")
    )
    page = Paginator(reviews.prefetch_related("actions"), 25).get_page(request.GET.get("page"))
    return render(request, "reviews/list.html", {"page": page})


@needs(Permission.READ_EVENTS)
def new_review(request: HttpRequest, user: User) -> HttpResponse:
    events = visible_to(user, uncounted=True).filter(pk__in=list(map(as_id, request.GET.getlist("event"))))
    kind = Review.Kind.THEMATIC if len(events) > 1 else Review.Kind.HUDDLE
    form = StartForm(user, posted(request), initial={"events": ", ".join(map(str, events)), "kind": kind})
    if form.is_valid():
        del form.cleaned_data["version"]
        with form.showing_errors():
            return redirect("review", start_review(user=user, **form.cleaned_data).pk)
    return render(
        request,
        "shared/forms/page.html",
        {"form": form, "title": "Start a review", "verb": "Start the review"},
    )


@needs(Permission.READ_EVENTS)
def review_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = _review(user, pk)
    form = TimelineForm(request.POST if "text" in request.POST and "remove" not in request.POST else None)
    if form.is_valid():
        with form.showing_errors():
            save_timeline_entry(user=user, entry=TimelineEntry(review=review, **form.cleaned_data))
            return redirect(f"{request.path}#timeline")
    elif "remove" in request.POST and not review.signed_off_on:
        remove_timeline_entry(
            user=user, entry=get_object_or_404(review.timeline, pk=as_id(request.POST["remove"]))
        )
        return redirect(f"{request.path}#timeline")
    elif "factor" in request.POST and not review.signed_off_on:
        factors = [*review.factors.all(), get_object_or_404(Term, pk=as_id(request.POST["factor"]))]
        update_review(user=user, review=review, changes={"factors": factors}, version=None)
        return redirect(f"{request.path}#actions")
    elif "reopen" in request.POST:
        reopen_review(officer=user, review=review)
        return redirect("review", pk)
    context = {
        "review": review,
        "events": with_details(review.events.exclude(duplicate_of__reviews=review).order_by("-day")),
        "actions": review.actions.select_related("owner"),
        "recommendations": recommend_for_review(user, review),
        "prompts": [] if review.signed_off_on else unrecorded_factors(user, review),
        "timeline_form": form,
        "waiting_steps": DraftStep.objects.filter(account__review=review).count(),
        "history": history_of(review),
        "today": today(),
    }
    return render(request, "reviews/review.html", context)


@needs(Permission.READ_EVENTS)
def edit_review(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = _review(user, pk)
    initial = vars(review) | {
        "events": ", ".join(map(str, review.events.all())),
        "factors": list(review.factors.all()),
    }
    form = EditForm(user, posted(request), initial=initial)
    form.fields["factors"].widget.axes = (
        catalogue().axes_of_kind(AxisKind.CIRCUMSTANCE, AxisKind.REVIEW) or None
    )
    if form.is_valid():
        changes = dict(form.cleaned_data)
        with form.showing_errors(), form.editing(review):
            version = changes.pop("version")
            changed = update_review(
                user=user, review=review, version=version, changes=changes, confirmed=form.confirmed
            )
            say_what_was_done(request, "Saved." if changed else None)
            return redirect("review", pk)
    history = history_of(review)[:3] if form.non_field_errors() else []
    return render(
        request, "shared/forms/page.html", {"form": form, "title": "Edit the review", "history": history}
    )


@needs(Permission.REVIEW)
def sign_off(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = _review(user, pk)
    planned = " ".join(f"{action.title.rstrip('.')}." for action in review.actions.filter(dropped=False))
    form = SignOffForm(
        posted(request),
        initial={"version": review.version, "outcome": planned and f"We have decided: {planned}"},
    )
    if form.is_valid():
        with form.showing_errors(), form.editing(review):
            actions.sign_off(officer=user, review=review, confirmed=form.confirmed, **form.cleaned_data)
            done = "Signed off. The reporters have been told."
            if owed_duties(user).filter(event__reviews=review).exists():
                done += " A disclosure or an outside report is still owed, and is listed under Duties."
            messages.success(request, done)
            return redirect("review", pk)
    context = {
        "form": form,
        "review": review,
        "title": "Sign off the review",
        "verb": "Sign off",
        "history": history_of(review)[:3] if form.non_field_errors() else [],
    }
    return render(request, "reviews/sign_off.html", context)
