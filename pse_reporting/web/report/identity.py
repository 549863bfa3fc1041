"""A report is never filed less hidden than its form said, nor under a name that the form did not show."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from pse_reporting.events.models import Identity
from pse_reporting.events.queries import default_identity
from pse_reporting.web.report.forms import ReportForm
from pse_reporting.web.shared.requests import user_of


def promised_identity(request: HttpRequest) -> str:
    """What was chosen, or else what the page said that choosing nothing means."""
    chosen = request.POST.get("identity")
    if chosen:
        return chosen
    was_drawn_signed_in = request.POST.get("reporting_as") != ""
    is_still_signed_in = was_drawn_signed_in and user_of(request) is not None
    return default_identity(signed_in=is_still_signed_in, name=request.POST.get("name", "").strip())


def would_be_anonymous(request: HttpRequest) -> bool:
    return promised_identity(request) == Identity.ANONYMOUS


def keep_promised_identity(request: HttpRequest, form: ReportForm) -> None:
    """A sign-in since the page was drawn must not turn "no choice" into Named."""
    if user_of(request):
        form.choose_identity(promised_identity(request))


def require_the_person_shown(request: HttpRequest, form: ReportForm) -> None:
    """Refuse a report with a name if someone has signed in or out since its page was drawn."""
    if form.cleaned_data["identity"] == Identity.ANONYMOUS:
        return
    user = user_of(request)
    signed_in_id = str(user.pk) if user else ""
    shown_id = request.POST.get("reporting_as")
    if shown_id is None or shown_id == signed_in_id:
        return
    if user:
        raise ValidationError(
            f"{user.name} is now signed in here. Check who is reporting, then send it again."
        )
    raise ValidationError(
        "You were signed out while you wrote. Your text is safe: sign in again, type your name, "
        "or choose Anonymous, then send it."
    )
