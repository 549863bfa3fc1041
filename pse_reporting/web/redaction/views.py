"""Finding a name in an event, and removing it. Every step is posted, so the name is never in an address."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Attachment, Event
from pse_reporting.events.queries import overseen_by
from pse_reporting.limits import OCCURRENCES_A_PAGE
from pse_reporting.privacy.actions import look_for, redact
from pse_reporting.privacy.queries import (
    Findings,
    Occurrence,
    Removal,
    SeenPlace,
    removable_files,
    why_nothing_can_go,
)
from pse_reporting.web.redaction.forms import LookForm, RemoveForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs


@dataclass(frozen=True)
class Listed:
    place: SeenPlace
    ticks: list[tuple[Occurrence, bool]]


@needs(Permission.REVIEW)
def redaction_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(overseen_by(user, uncounted=True), pk=pk)
    is_removing = "remove" in request.POST
    # Files can be removed without looking for any words.
    look = LookForm(None if is_removing and not request.POST.get("phrases") else posted(request))
    phrases = look.cleaned_data["phrases"] if look.is_valid() else []
    remove = RemoveForm(user, event, request.POST if is_removing else None)
    ticked = request.POST.getlist("ticked") if is_removing else None

    removal = None
    if remove.is_valid():
        with remove.showing_errors():
            removal = redact(
                officer=user, event=event, phrases=phrases, ticked=ticked or [], **remove.cleaned_data
            )
            remove = RemoveForm(user, event, None)
            ticked = []  # what is left was left on purpose

    findings = None
    if phrases:
        with look.showing_errors():
            findings = look_for(officer=user, event=event, phrases=phrases)

    context = {
        "event": event,
        "hold": why_nothing_can_go(event),
        "look": look,
        "remove": remove,
        "phrases": "\n".join(phrases),
        "files": _files(user, event, remove),
        "went": _what_went(removal) if removal else None,
        "findings": findings,
    }
    return render(
        request, "redaction/redact.html", context | (_listing(findings, ticked) if findings else {})
    )


def _files(officer: User, event: Event, form: RemoveForm) -> list[tuple[Attachment, bool]]:
    ticked = form["attachments"].value() or []
    return [(file, str(file.pk) in ticked) for file in removable_files(officer, event)]


def _listing(findings: Findings, ticked: Collection[str] | None) -> dict[str, Any]:
    """Until the officer has chosen, whatever is likely to be the name is ticked."""

    def is_ticked(key: str, is_likely: bool) -> bool:
        return is_likely if ticked is None else key in ticked

    listed = []
    room = OCCURRENCES_A_PAGE
    for place in findings.places:
        ticks = [(each, is_ticked(each.key, each.match.is_likely)) for each in place.occurrences[:room]]
        room -= len(ticks)
        if ticks:
            listed.append(Listed(place, ticks))
    count = sum(len(place.occurrences) for place in findings.places)
    return {
        "listed": listed,
        "count": count,
        "not_listed": max(count - OCCURRENCES_A_PAGE, 0),
        "strays": [(each, is_ticked(each.key, each.is_likely)) for each in findings.strays],
    }


def _what_went(removal: Removal) -> dict[str, Any]:
    counts: Counter[tuple[str, str]] = Counter()
    for place in removal.places:
        counts.update((occurrence.words, place.kind) for occurrence in place.occurrences)
    for strays in removal.strays:
        counts[strays.sought, strays.kind] += len(strays.occurrences)
    return {
        "words": [(words, kind, count) for (words, kind), count in counts.items()],
        "files": removal.files,
    }
