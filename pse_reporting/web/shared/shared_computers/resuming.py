"""The “Not saved yet” page, which carries a form across a sign-in, for its author alone."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.events.queries import is_finished
from pse_reporting.web.shared.forms import KEY_FIELD, posted_fields
from pse_reporting.web.shared.requests import user_of
from pse_reporting.web.shared.shared_computers.authorship import secret_behind, was_drawn_for_another
from pse_reporting.web.shared.sign_in_form import SignInForm

# The page's own fields have this prefix, to tell them from those that it carries.
_PREFIX = "resume"
# The page has a CSRF token of its own, so the one that tells whose form it carries goes in this field.
_FIRST_TOKEN = f"{_PREFIX}-token"
_AUTHOR_SIGNED_OUT = "That form was from before someone signed out, so nothing was sent."
_SOMEONE_ELSES = "That form was someone else's, so nothing was sent."


@dataclass(frozen=True)
class _PasswordToRetype:
    name: str
    label: str


def sign_in_and_resume(request: HttpRequest) -> HttpResponse | None:
    """For a form that came with no session. Returns None once it may go on to its view."""
    if _author_has_signed_out(request):
        return _drop_form(request, _AUTHOR_SIGNED_OUT)
    has_credentials = f"{_PREFIX}-username" in request.POST
    form = SignInForm(request.POST if has_credentials else None, prefix=_PREFIX)
    form.is_unchecked = False  # A button that the carried form was sent with says nothing of this one.
    if not form.sign_in(request):
        return offer_to_resume(request, form)
    if _is_someone_elses(request):
        return _drop_form(request, _SOMEONE_ELSES)
    _remove_this_pages_fields(request)
    return None


def resume_stale_form(request: HttpRequest) -> HttpResponse:
    """For a signed-in person's form whose CSRF token is out of date."""
    if _author_has_signed_out(request):
        return _drop_form(request, _AUTHOR_SIGNED_OUT)
    if user_of(request) is None:
        return offer_to_resume(request, SignInForm(prefix=_PREFIX))
    if _is_someone_elses(request):
        return _drop_form(request, _SOMEONE_ELSES)
    return offer_to_resume(request)


def offer_to_resume(request: HttpRequest, form: SignInForm | None = None) -> HttpResponse:
    """A page that carries what was posted, and sends it again. No page can carry a file or a password."""
    context = {
        "form": form,
        "first_token": _first_token(request),
        "carried": [(name, value) for name, value in posted_fields(request) if _is_carried(name)],
        "file_fields": sorted({*request.FILES, *request.POST.getlist(f"{_PREFIX}-file")}),
        "password_fields": _passwords_to_retype(request),
    }
    return render(request, "shared/resume.html", context, status=403)


def _first_token(request: HttpRequest) -> str:
    """The CSRF token that the form was drawn with, however often it has been carried since."""
    return request.POST.get(_FIRST_TOKEN) or request.POST.get(KEY_FIELD, "")


def _author_has_signed_out(request: HttpRequest) -> bool:
    """Whether "Sign out" or "Finish" was pressed after the form, or the page that carries it, was drawn."""
    tokens = {_first_token(request), request.POST.get(KEY_FIELD, "")}
    return any(is_finished(secret_behind(token)) for token in tokens)


def _is_someone_elses(request: HttpRequest) -> bool:
    user = user_of(request)
    return user is None or was_drawn_for_another(_first_token(request), user)


def _remove_this_pages_fields(request: HttpRequest) -> None:
    """The view may draw what was posted in hidden fields, and must not draw the password."""
    carried = request.POST.copy()
    for name in request.POST:
        if _is_this_pages_own(name):
            del carried[name]
    request.POST = carried  # type: ignore[assignment]


def _drop_form(request: HttpRequest, reason: str) -> HttpResponse:
    """Back and reload must not show it to the next person, nor send it in their name."""
    messages.error(request, reason)
    return redirect("home" if user_of(request) else "sign-in")


def _is_carried(name: str) -> bool:
    return name != KEY_FIELD and "password" not in name and not _is_this_pages_own(name)


def _is_this_pages_own(name: str) -> bool:
    return name.startswith(f"{_PREFIX}-")


def _passwords_to_retype(request: HttpRequest) -> list[_PasswordToRetype]:
    """They are asked for again, since the form might otherwise save without one."""
    return [
        _PasswordToRetype(name, label=name.replace("_", " "))
        for name, value in request.POST.items()
        if value and "password" in name and not _is_this_pages_own(name)
    ]
