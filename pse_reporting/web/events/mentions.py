"""Confirming, rejecting and adding the drugs, devices and conditions of an event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import overseen_by
from pse_reporting.matching.text.actions import add_mention, judge_mention
from pse_reporting.web.events.forms import MentionForm
from pse_reporting.web.shared.forms import pressed_verdict
from pse_reporting.web.shared.guards import needs


@require_POST
@needs(Permission.REVIEW)
def correct(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(overseen_by(user, uncounted=True), pk=pk)
    pressed = pressed_verdict(request)
    if pressed:
        name, verdict = pressed
        judge_mention(officer=user, mention=get_object_or_404(event.mentions, name=name), verdict=verdict)
    elif not _add_typed_mention(request, user, event):
        messages.error(request, "Nothing was added. Give up to eight words, as they stand in the report.")
        return redirect("event", pk)
    return redirect(reverse("event", args=[pk], fragment="mentions"))


def _add_typed_mention(request: HttpRequest, user: User, event: Event) -> bool:
    """Returns whether it was added."""
    form = MentionForm(request.POST)
    if form.is_valid():
        with form.showing_errors():
            add_mention(officer=user, event=event, **form.cleaned_data)
    return not form.errors
