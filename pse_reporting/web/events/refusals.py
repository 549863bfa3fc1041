"""Explaining a refusal that may come of someone else's change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.history import Happening

_CHANGES_SHOWN = 3


def latest_if_refused(form: Form, read_history: Callable[[], list[Happening]]) -> list[Happening]:
    if not form.non_field_errors():
        return []
    return read_history()[:_CHANGES_SHOWN]


@contextmanager
def saying_any_refusal(request: HttpRequest) -> Iterator[None]:
    """For a lone button, which has no form to show an error on."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
