"""Changing a row so that every change is on record, and nobody's is silently overwritten."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from pse_reporting.audit import log as audit
from pse_reporting.days import day_label


class EditConflictError(ValidationError):
    """Saving would overwrite a change that the editor has not seen."""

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
    """Set fields of a claimed row, and write the old and new values to its history.

    Returns the names of those that changed.
    """
    descriptions = {}
    for name, value in changes.items():
        before = _in_words(row, name)
        if _set_field(row, name, value):
            label = str(row._meta.get_field(name).verbose_name).capitalize()
            descriptions[name] = f"{label}: {before} → {_in_words(row, name)}"
    changed = list(descriptions)
    if not changed:
        return []

    untouched = [field.name for field in row._meta.fields if field.name not in changed]
    row.clean_fields(exclude=untouched)
    row.version += 1
    row.save()

    lines = list(descriptions.values())
    if reason:
        lines.append(f"Reason: {reason}")
    audit.record(actor, f"{row._meta.model_name}.changed", row, changed, "\n".join(lines))
    return changed


def _set_field(row: Any, name: str, value: Any) -> bool:
    """Returns whether the value differs from what the row had."""
    current = getattr(row, name)
    if row._meta.get_field(name).many_to_many:
        before = set(current.all())
        current.set(value)
        return before != set(value)
    setattr(row, name, value)
    return bool(current != value)


def _in_words(row: Any, name: str) -> str:
    value = getattr(row, name)
    field = row._meta.get_field(name)
    if field.choices:
        value = dict(field.flatchoices).get(value, value)
    if isinstance(value, models.Manager):
        value = ", ".join(str(related) for related in value.all())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, date):
        return day_label(value)
    return str(value or "none")
