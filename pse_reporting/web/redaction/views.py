"""Looking for a name in an event, and removing it. Each step is posted, to keep the name out of addresses."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import overseen_by
from pse_reporting.privacy.actions import look_for, redact
from pse_reporting.privacy.queries import (
    why_nothing_can_go,
)
from pse_reporting.web.redaction.forms import LookForm, RemoveForm
from pse_reporting.web.redaction.listing import file_boxes, listing_of, removed_words, review_file_boxes
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs


@needs(Permission.REVIEW)
def redaction_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(overseen_by(user, uncounted=True), pk=pk)
    is_removing = "remove" in request.POST
    is_removing_only_files = is_removing and not request.POST.get("phrases")
    look_form = LookForm(None if is_removing_only_files else posted(request))
    phrases = look_form.cleaned_data["phrases"] if look_form.is_valid() else []
    remove_form = RemoveForm(user, event, request.POST if is_removing else None)
    ticked = request.POST.getlist("ticked") if is_removing else None

    removal = None
    if remove_form.is_valid():
        with remove_form.showing_errors():
            removal = redact(
                officer=user,
                event=event,
                phrases=phrases,
                ticked=ticked or [],
                reason=remove_form.cleaned_data["reason"],
                attachments=remove_form.cleaned_data["attachments"],
                review_files=remove_form.cleaned_data["review_files"],
            )
            remove_form = RemoveForm(user, event, None)
            ticked = []  # what is left was left on purpose

    whereabouts = None
    if phrases:
        with look_form.showing_errors():
            whereabouts = look_for(officer=user, event=event, phrases=phrases)

    context = {
        "event": event,
        "hold": why_nothing_can_go(event),
        "look_form": look_form,
        "remove_form": remove_form,
        "phrases": "\n".join(phrases),
        "removal": removal,
        "removed_words": removed_words(removal) if removal else [],
        "whereabouts": whereabouts,
        "listing": listing_of(whereabouts, ticked) if whereabouts else None,
        "file_boxes": file_boxes(remove_form),
        "review_file_boxes": review_file_boxes(remove_form),
    }
    return render(request, "redaction/redact.html", context)
