"""Showing what others have just done beside a form that was refused, which it may explain."""

from collections.abc import Callable

from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.history import Happening

_CHANGES_SHOWN = 3


def latest_if_refused(form: Form, read_history: Callable[[], list[Happening]]) -> list[Happening]:
    if not form.non_field_errors():
        return []
    return read_history()[:_CHANGES_SHOWN]
