"""Choosing lessons for another hospital, previewing the file, and downloading it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ontology.text import fold
from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Lesson
from pse_reporting.events.queries import published_lessons
from pse_reporting.limits import CREDIT_LENGTH, SEARCH_LENGTH
from pse_reporting.privacy.actions import share_lessons
from pse_reporting.privacy.queries import LessonsFile, own_lessons, preview_lessons_file
from pse_reporting.web.shared.fields import LinesField, TextField
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs


class SharingForm(Form):
    every_lesson = forms.BooleanField(
        label="Every lesson that was written and published here", required=False
    )
    lessons = forms.ModelMultipleChoiceField(
        Lesson.objects.none(), label="Or only these", widget=forms.CheckboxSelectMultiple, required=False
    )
    source = forms.CharField(
        label="Whom should they credit?",
        max_length=CREDIT_LENGTH,
        error_messages={"required": "Say whom they should credit."},
    )
    terms_of_use = TextField(
        label="Terms of use",
        help_text="What you allow and ask for. It is shown with each lesson.",
        rows=2,
        max_length=CREDIT_LENGTH,
        required=False,
    )
    missed = LinesField(
        label="Other words to replace",
        help_text="One a line.",
        rows=2,
        max_length=SEARCH_LENGTH,
        required=False,
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, initial={"source": Installation.current().name})
        field: Any = self.fields["lessons"]
        field.queryset = published_lessons()

    def clean(self) -> None:
        if not (self.cleaned_data.get("every_lesson") or self.cleaned_data.get("lessons") or self.errors):
            self.add_error("lessons", "Tick at least one lesson.")

    def preview(self, officer: User, kept: list[str]) -> LessonsFile:
        chosen = self.cleaned_data
        return preview_lessons_file(
            officer=officer,
            lessons=own_lessons() if chosen["every_lesson"] else chosen["lessons"],
            source=chosen["source"],
            terms_of_use=chosen["terms_of_use"],
            kept=kept,
            missed=chosen["missed"],
        )


@needs(Permission.REVIEW)
def share(request: HttpRequest, user: User) -> HttpResponse:
    form = SharingForm(posted(request))
    kept = [fold(phrase) for phrase in request.POST.getlist("kept")]
    file = None
    if form.is_valid():
        with form.showing_errors():
            file = form.preview(user, kept)
            if "download" in request.POST:
                return _as_download(
                    share_lessons(officer=user, file=file, previewed=request.POST["download"])
                )
    context = {"form": form, "file": file, "kept": kept, "has_lessons": published_lessons().exists()}
    return render(request, "lessons/share_preview.html" if file else "lessons/share.html", context)


def _as_download(text: str) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="lessons.json"'}
    return HttpResponse(text, content_type="application/json; charset=utf-8", headers=headers)
