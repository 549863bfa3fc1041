"""The people around a review: its team, and the family whose questions it answers."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.investigations.actions import (
    remove_family_question,
    save_family_question,
    update_review,
)
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.models import FamilyQuestion, Review
from pse_reporting.web.events.refusals import saying_any_refusal
from pse_reporting.web.shared.choosing_people import PersonField
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.outcomes import say_what_was_done
from pse_reporting.web.shared.stale_forms import RowForm, VersionedRowForm


class TeamForm(VersionedRowForm):
    lead = PersonField(label="Who leads it?", empty_label=None)
    members = forms.ModelMultipleChoiceField(
        User.objects.all(),
        label="On the team",
        help_text="Untick someone to take them off it.",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    add = PersonField(
        label="Add someone",
        help_text="They will read this review and its events, unless an event is kept from them.",
        empty_label="Nobody else",
        required=False,
    )

    class Meta:
        model = Review
        fields = ["lead", "members"]

    def __init__(self, review: Review, *args: Any) -> None:
        super().__init__(review, *args)
        lead: Any = self.fields["lead"]
        lead.queryset = User.objects.filter(is_active=True) | User.objects.filter(pk=review.lead_id)
        members = self.fields["members"]
        members.widget.choices = [(member.pk, str(member)) for member in review.members.all()]
        if not members.widget.choices:
            members.widget = forms.MultipleHiddenInput()

    def changes(self) -> dict[str, Any]:
        members = set(self.cleaned_data["members"])
        if self.cleaned_data["add"]:
            members.add(self.cleaned_data["add"])
        return {"lead": self.cleaned_data["lead"], "members": members}


class FamilyQuestionForm(RowForm):
    question = TextField(label="What did they ask?", help_text="In their own words.", rows=2)
    answer = TextField(label="The answer", help_text="It can be added later.", rows=4, required=False)

    class Meta:
        model = FamilyQuestion
        fields = ["question", "answer"]


@needs(Permission.READ_EVENTS)
def edit_team(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    form = TeamForm(review, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.editing(review):
            version = form.cleaned_data["version"]
            changed = update_review(user=user, review=review, changes=form.changes(), version=version)
            say_what_was_done(request, "Saved." if changed else None)
            is_still_theirs = reviews_visible_to(user).filter(pk=pk).exists()
            return redirect("review", pk) if is_still_theirs else redirect("home")
    context = {"form": form, "review": review, "title": "The review's team"}
    return render(request, "reviews/form.html", context)


@needs(Permission.READ_EVENTS)
def family_question(request: HttpRequest, user: User, pk: int, asked: int | None = None) -> HttpResponse:
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    question = FamilyQuestion(review=review)
    if asked is not None:
        question = get_object_or_404(review.family_questions, pk=asked)
    if question.pk and "remove" in request.POST:
        with saying_any_refusal(request):
            remove_family_question(user=user, question=question)
            messages.success(request, "The question has been removed.")
        return redirect("review", pk)
    form = FamilyQuestionForm(question, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            save_family_question(user=user, question=question)
            return redirect(reverse("review", args=[pk], fragment="family"))
    context = {
        "form": form,
        "review": review,
        "question": question,
        "title": "A question from the patient or family",
    }
    return render(request, "reviews/family_question.html", context)
