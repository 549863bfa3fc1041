"""Changing a row so that every change is on record, and nobody's is silently overwritten."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from pse_reporting.audit import log as audit


class EditConflictError(ValidationError):
    def __init__(
        self, advice: str = "Their changes are in its history. Check them, then save again."
    ) -> None:
        super().__init__(f"Someone else changed this while you were editing. {advice}")


class NothingChangedError(ValidationError):
    """An action was asked to do nothing, so its caller must not claim success."""

    def __init__(self, message: str = "Nothing was changed.") -> None:
        super().__init__(message, code="nothing_changed")


class ConfirmationNeededError(ValidationError):
    """A step that must be asked for again, by someone who has read the warning."""

    def __init__(self, warning: str) -> None:
        super().__init__(warning, code="confirmation_needed")


def confirm(warning: str, *, confirmed: bool) -> None:
    """Stop an action, unless the person has read this warning and chosen to go on."""
    if not confirmed:
        raise ConfirmationNeededError(warning)


def claim(row: Any, version: int | None) -> None:
    """Lock and reload the row.

    `version` is the one that the editor saw, or None for a change that overwrites nothing.
    """
    row.refresh_from_db(from_queryset=type(row).objects.select_for_update())
    if version is not None and version != row.version:
        raise EditConflictError


def apply(actor: audit.HasId, row: Any, changes: Mapping[str, Any], reason: str = "") -> list[str]:
    """Set fields of a claimed row, write the old and new values to its history, and return
    those that changed."""
    lines = {}
    for name, value in changes.items():
        field, old = row._meta.get_field(name), _shown(row, name)
        if field.many_to_many:
            before = set(getattr(row, name).all())
            getattr(row, name).set(value)
            differs = before != set(value)
        else:
            differs = getattr(row, name) != value
            setattr(row, name, value)
        if differs:
            lines[name] = f"{str(field.verbose_name).capitalize()}: {old} → {_shown(row, name)}"
    if lines:
        row.clean_fields(exclude=[field.name for field in row._meta.fields if field.name not in lines])
        row.version += 1
        row.save()
        detail = "\n".join([*lines.values(), *([f"Reason: {reason}"] if reason else [])])
        audit.record(actor, f"{row._meta.model_name}.changed", row, lines, detail)
    return list(lines)


def _shown(row: Any, name: str) -> str:
    value = getattr(row, f"get_{name}_display", lambda: getattr(row, name))()
    if isinstance(value, models.Manager):
        value = ", ".join(map(str, value.all()))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value.day} {value:%b %Y}" if isinstance(value, date) else str(value or "none")
