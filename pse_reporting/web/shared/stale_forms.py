"""Forms that refuse to overwrite a change which they never showed."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, time
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Model, QuerySet
from django.forms.models import model_to_dict
from django.utils.choices import flatten_choices

from pse_reporting.audit.actions import EditConflictError
from pse_reporting.jobs.actions import lock
from pse_reporting.web.shared.forms import Form, ModelForm

_OVERWRITING_LOCK = "overwriting"
_DIGEST_LENGTH = 10


class OverwritingForm(Form):
    """A form whose answers replace stored values. It remembers what it showed, so it cannot go stale unseen.

    `stored` reads those values afresh, by field name.
    """

    # This holds a digest of each field, as it was first shown.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, stored: Callable[[], Mapping[str, Any]] = dict, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stored = stored
        self.initial = {**self.initial, **stored()}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "seen":
            return " ".join(f"{shown.name}:{self._stored_digest(shown)}" for shown in self.visible_fields())
        return super().get_initial_for_field(field, field_name)

    def clean(self) -> None:
        self.cleaned_data.pop("seen", None)

    @contextmanager
    def overwriting(self) -> Iterator[None]:
        """Save in one transaction, unless that would undo a change which this form never showed."""
        with transaction.atomic():
            lock(_OVERWRITING_LOCK)
            stored = self._stored()
            self.initial = {**self.initial, **stored}
            if any(field.name in stored for field in self._overtaken_fields()):
                self._take_in_their_changes()
                raise EditConflictError("The form now shows their changes too. Check it, then save again.")
            yield

    def _overtaken_fields(self) -> list[forms.BoundField]:
        """Those whose stored value has changed since it was shown, and is not what was typed."""
        seen = self._seen_digests()
        overtaken = []
        for field in self.visible_fields():
            if field.name not in seen or field.field.disabled:
                continue
            stored = self._stored_digest(field)
            if stored != seen[field.name] and stored != _digest(field, field.data):
                overtaken.append(field)
        return overtaken

    def _take_in_their_changes(self) -> None:
        """Untouched fields get the other person's values, and saving again is a choice."""
        seen = self._seen_digests()
        typed: Any = self.data
        merged = typed.copy()
        for field in self._overtaken_fields():
            theirs = self._stored_value(field)
            if _digest(field, field.data) == seen[field.name]:
                merged.setlist(field.html_name, _as_posted(field, theirs))
            else:
                self.add_error(
                    field.name, f"They saved “{_in_words(field, theirs)}”. Yours would replace it."
                )
        merged[self.add_prefix("seen")] = self._stored_value(self["seen"])
        self.data = merged

    def _seen_digests(self) -> dict[str, str]:
        digests = {}
        for pair in (self["seen"].data or "").split():
            name, _, digest = pair.partition(":")
            digests[name] = digest
        return digests

    def _stored_value(self, field: forms.BoundField) -> Any:
        return self.get_initial_for_field(field.field, field.name)

    def _stored_digest(self, field: forms.BoundField) -> str:
        return _digest(field, self._stored_value(field))


class RowForm(OverwritingForm, ModelForm):
    """A `ModelForm` that edits one row, new or stored, and cannot overwrite a change unseen.

        form = SiteForm(site, posted(request))
        if form.is_valid():
            with form.showing_errors(), form.overwriting():
                save_setting(administrator=user, row=site)

    The row is untouched until `overwriting()`. Extend `read_row` for a field that is not the model's.
    Many-to-many answers stay in `cleaned_data`, for the action.
    """

    def __init__(self, row: Model, *args: Any, **kwargs: Any) -> None:
        self.row = row
        super().__init__(*args, instance=row, stored=self.read_row, **kwargs)

    def read_row(self) -> dict[str, Any]:
        is_stored = type(self.row)._base_manager.filter(pk=self.row.pk).exists()
        if is_stored:
            self.row.refresh_from_db()
        return model_to_dict(self.row)

    @contextmanager
    def overwriting(self) -> Iterator[None]:
        """The row now has the answers, and is ready for the action that saves it."""
        with super().overwriting():
            self._put_answers_on_row()
            yield

    def _put_answers_on_row(self) -> None:
        """The row has just been read again, so its other fields keep what anyone else has saved."""
        for field in self.row._meta.fields:
            if field.name in self.cleaned_data:
                setattr(self.row, field.attname, field.value_from_object(self.instance))


class VersionedForm(OverwritingForm):
    """For a row that counts its versions. Its action makes the check, as it does for the API."""

    version = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0, max_value=10**9)

    @contextmanager
    def editing(self, row: Any) -> Iterator[None]:
        """If the action finds a conflict, the form takes in the other changes and the newest version."""
        try:
            yield
        except EditConflictError:
            self._take_in_their_changes()
            merged: Any = self.data
            newest = type(row).objects.get(pk=row.pk)
            merged[self.add_prefix("version")] = str(newest.version)
            raise


class VersionedRowForm(VersionedForm, ModelForm):
    """A `ModelForm` for a row that counts its versions. The row is never touched: its action changes it.

        form = LessonForm(lesson, posted(request))
        if form.is_valid():
            with form.showing_errors(), form.editing(lesson):
                edit_lesson(officer=user, lesson=lesson, **form.cleaned_data)

    `cleaned_data` has the `version` that the form showed, which does not belong in `Meta.fields`.
    Extend `read_row` for a field that is not the model's.
    """

    def __init__(self, row: Model, *args: Any, **kwargs: Any) -> None:
        self.row = row
        super().__init__(*args, instance=row, stored=self.read_row, **kwargs)

    def read_row(self) -> dict[str, Any]:
        return model_to_dict(self.row, fields=[*self.fields])


def _items(field: forms.BoundField, value: Any) -> list[Any]:
    """Any field's value as a list, with nothing for what a browser would not send."""
    value = field.field.prepare_value(value)
    if isinstance(value, date | time):
        value = field.field.widget.format_value(value)
    items = value if isinstance(value, list | tuple | QuerySet) else [value]
    return [item for item in items if item is not None and item is not False and item != ""]


def _as_posted(field: forms.BoundField, value: Any) -> list[str]:
    texts = []
    for item in _items(field, value):
        text = str(item.pk if isinstance(item, Model) else item)
        texts.append(text.replace("\r\n", "\n").strip())
    return texts


def _in_words(field: forms.BoundField, value: Any) -> str:
    choices: Any = getattr(field.field, "choices", ())
    pairs: Iterable[tuple[Any, Any]] = flatten_choices(choices)
    labels = {str(key): label for key, label in pairs}
    words = [str(labels.get(str(item), item)) for item in _items(field, value)]
    return ", ".join(words) or "nothing"


def _digest(field: forms.BoundField, value: Any) -> str:
    texts = sorted(_as_posted(field, value))
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:_DIGEST_LENGTH]
