"""The administrator's rules for triage: deadlines, alerts and follow-up questions."""

from calendar import day_name
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ontology.graph import MAX_LABEL_LENGTH
from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.people import save_setting
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.models import Harm
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.duties.deadlines import save_rule
from pse_reporting.reviews.models import DeadlineRule
from pse_reporting.taxonomy.follow_up_questions import save_question
from pse_reporting.taxonomy.models import Question, Term
from pse_reporting.web.shared.forms import LinesField, RowForm, posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import TermsField


class TriageSettingsForm(RowForm):
    deputy = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        help_text="Told when no officer acknowledges death or severe harm.",
        empty_label="The administrators",
        required=False,
    )
    alert_minutes = forms.IntegerField(
        label="Minutes before the deputy is told", min_value=1, max_value=10_000
    )
    attention_words = LinesField(
        label="Words that flag a report",
        help_text="One a line. “fractur” also finds “fractured”.",
        max_length=10_000,
        required=False,
    )
    weekend = forms.TypedMultipleChoiceField(
        label="Days that are not working days",
        choices=list(enumerate(day_name)),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    holidays = LinesField(help_text="One a line, as YYYY-MM-DD.", max_length=10_000, required=False)

    def clean_weekend(self) -> Any:
        if len(set(self.cleaned_data["weekend"])) == len(day_name):
            raise forms.ValidationError("Leave at least one working day.")
        return self.cleaned_data["weekend"]

    def clean_holidays(self) -> list[str]:
        field = forms.DateField(
            input_formats=["%Y-%m-%d"], error_messages={"invalid": "Write each as YYYY-MM-DD."}
        )
        return sorted(str(field.clean(line)) for line in self.cleaned_data["holidays"])


class RuleForm(RowForm):
    name = forms.CharField(max_length=NAME_LENGTH)
    kind = forms.ChoiceField(choices=DeadlineRule.Kind.choices, widget=forms.RadioSelect)
    least_harm = forms.ChoiceField(
        label="From which harm?", choices=[("", "Every event"), *Harm.choices[1:-1]], required=False
    )
    terms = TermsField(label="Only for events about")
    days = forms.IntegerField(
        help_text="From the day that the rule first applies.", min_value=0, max_value=1_000
    )
    working_days = forms.BooleanField(label="Count working days only", required=False)
    active = forms.BooleanField(label="In use", required=False)


class QuestionForm(RowForm):
    text = forms.CharField(label="Question", max_length=MAX_LABEL_LENGTH)
    choices = LinesField(
        help_text="One a line. With none, the reporter types an answer.", max_length=2_000, required=False
    )
    retired = forms.BooleanField(label="No longer ask it", required=False)


@needs(Permission.ADMINISTER)
def triage_rules(request: HttpRequest, user: User) -> HttpResponse:
    current = Installation.current()
    form = TriageSettingsForm(current, posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_setting(administrator=user, row=current)
            messages.success(request, "Saved.")
            return redirect("rules")
    context = {
        "form": form,
        "title": "Alerts and deadlines",
        "rules": DeadlineRule.objects.prefetch_related("terms"),
    }
    return render(request, "setup/rules.html", context)


@needs(Permission.ADMINISTER)
def edit_rule(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    rule = get_object_or_404(DeadlineRule, pk=pk) if pk else DeadlineRule()
    title = rule.name or "Add a deadline rule"
    form = RuleForm(rule, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            save_rule(administrator=user, rule=rule, terms=form.cleaned_data["terms"])
            return redirect("rules")
    return render(request, "forms/page.html", {"form": form, "title": title})


@needs(Permission.CURATE)
def edit_question(request: HttpRequest, user: User, pk: int, question: int | None = None) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    asked = get_object_or_404(term.questions, pk=question) if question else Question(term=term)
    form = QuestionForm(asked, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            save_question(curator=user, question=asked)
            return redirect("term", pk)
    return render(request, "forms/page.html", {"form": form, "title": f"A follow-up question on {term}"})
