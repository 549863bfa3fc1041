"""The pages of an event's candour, and the one on which an administrator edits the letter's template."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import require_oversight, scope_of
from pse_reporting.reviews.duties.actions import record_stage, save_letter, save_policy, write_candour
from pse_reporting.reviews.duties.queries import gaps_in, letter_for, stages_by_patient, stages_visible_to
from pse_reporting.reviews.models import CandourPolicy, CandourStage
from pse_reporting.web.candour.forms import LetterForm, PolicyForm, StageForm
from pse_reporting.web.shared.csv_files import csv_download
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.opened_events import event_or_404


@needs(Permission.READ_EVENTS)
def candour(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = event_or_404(user, pk)
    context = {
        "event": event,
        "patients": stages_by_patient(event),
        "oversees": scope_of(user).oversees(event),
        "today": today(),
    }
    return render(request, "candour/candour.html", context)


@needs(Permission.READ_EVENTS)
def download(request: HttpRequest, user: User) -> HttpResponse:
    response = csv_download("candour.csv")
    write_candour(response, user)
    return response


@needs(Permission.READ_EVENTS)
def record(request: HttpRequest, user: User, pk: int, stage_pk: int) -> HttpResponse:
    stage = get_object_or_404(stages_visible_to(user), event=pk, pk=stage_pk)
    form = StageForm(stage, posted(request), as_officer=scope_of(user).oversees(stage.event))
    if form.is_valid():
        with form.showing_errors(), form.editing(stage):
            record_stage(user=user, stage=stage, **form.cleaned_data)
            messages.success(request, "Saved. It is still owed." if stage.is_owed else "It is recorded.")
            return redirect("event-candour", stage.event.counted_as.pk)
    return render(request, "candour/stage.html", {"form": form, "title": str(stage), "stage": stage})


@needs(Permission.REVIEW)
def write_letter(request: HttpRequest, user: User, pk: int, stage_pk: int) -> HttpResponse:
    stage = letter_stage(user, pk, stage_pk)
    form = LetterForm(user, stage, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.editing(stage):
            save_letter(officer=user, stage=stage, **form.cleaned_data)
            return redirect("event-letter", pk, stage_pk)
    context = {"form": form, "title": "Write the letter", "verb": "Save and show it", "stage": stage}
    return render(request, "candour/stage.html", context)


@needs(Permission.REVIEW)
def letter(request: HttpRequest, user: User, pk: int, stage_pk: int) -> HttpResponse:
    stage = letter_stage(user, pk, stage_pk)
    text = letter_for(user, stage)
    return render(request, "candour/letter.html", {"stage": stage, "letter": text, "gaps": gaps_in(text)})


def letter_stage(officer: User, event_pk: int, stage_pk: int) -> CandourStage:
    letters = stages_visible_to(officer).filter(kind=CandourStage.Kind.LETTER)
    stage = get_object_or_404(letters, event=event_pk, pk=stage_pk)
    require_oversight(officer, stage.event)
    return stage


@needs(Permission.ADMINISTER)
def edit_policy(request: HttpRequest, user: User) -> HttpResponse:
    policy = CandourPolicy.current()
    form = PolicyForm(policy, posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_policy(administrator=user, policy=policy)
            messages.success(request, "Saved. Letters that have been written stay as they are.")
            return redirect("candour-policy")
    return render(
        request, "shared/forms/page.html", {"form": form, "title": "Candour's letter and time limits"}
    )
