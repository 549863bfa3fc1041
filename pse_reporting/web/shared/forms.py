"""What every form shares: its look, its error summary, and keeping a draft."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, time
from itertools import groupby
from typing import Any, Self
from uuid import UUID, uuid4

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model, QuerySet
from django.forms.models import construct_instance, model_to_dict
from django.forms.renderers import TemplatesSetting
from django.forms.utils import ErrorDict
from django.http import HttpRequest, QueryDict
from django.utils.choices import flatten_choices
from django.utils.crypto import salted_hmac
from django.utils.datastructures import MultiValueDict

from ontology.tables import TableError
from pse_reporting.accounts.models import Role, Unit, User
from pse_reporting.audit.editing import ConfirmationNeededError, EditConflictError
from pse_reporting.jobs import counters
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.lists import BoundedForm

CONFIRMED = "confirmed"
NOT_ANSWERS = frozenset({"csrfmiddlewaretoken", CONFIRMED})
_OVERWRITING = "overwriting"


class StyledField(forms.BoundField):
    def build_widget_attrs(self, attrs: Any, widget: forms.Widget | None = None) -> dict[str, Any]:
        attrs = dict(super().build_widget_attrs(attrs, widget))
        attrs.pop("required", None)  # the server's messages are clearer, and a draft may be incomplete
        styles = {"select": "form-select", "checkbox": "form-check-input", "radio": "form-check-input"}
        return {**attrs, "class": styles.get(getattr(self.field.widget, "input_type", ""), "form-control")}


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = StyledField


class Form(BoundedForm):
    """A press on any button of a term picker, or on one named "keep", redraws the form unchecked."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_draft = any(key == "keep" or key.endswith("-do") for key in self.data)
        self.warning = ""

    @property
    def confirmed(self) -> bool:
        """Whether this was sent from the check step, with the answers that the warning was about."""
        return self.data.get(CONFIRMED) == self.answers_digest()

    def answers_digest(self) -> str:
        """Stands for what was typed and for the button that was pressed."""
        left_out = NOT_ANSWERS | {field.html_name for field in self.hidden_fields()}
        sent = self.data if isinstance(self.data, MultiValueDict) else MultiValueDict()
        answers = [
            (name, value.split())
            for name, values in sent.lists()
            for value in values
            if name not in left_out and value.strip()
        ]
        return salted_hmac("check step", repr(sorted(answers)), algorithm="sha256").hexdigest()

    def full_clean(self) -> None:
        if self.is_draft:
            self._errors, self.cleaned_data = ErrorDict(), {}
        else:
            super().full_clean()

    def is_valid(self) -> bool:
        return not self.is_draft and not self.warning and super().is_valid()

    def as_draft(self) -> Self:
        self.is_draft = True
        return self

    def has_picker(self) -> bool:
        return any(field.widget_type == "termpicker" for field in self)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show an action's refusal or warning on the form, beside what was typed."""
        try:
            yield
        except ConfirmationNeededError as error:
            self.warning = error.messages[0]
        except TableError as error:
            self.add_error(None, ValidationError([str(problem) for problem in error.problems[:50]]))
        except ValidationError as error:
            by_field = error.error_dict if hasattr(error, "error_dict") else {"": error.error_list}
            for name, errors in by_field.items():
                self.add_error(name if name in self.fields else None, ValidationError(errors))


class OverwritingForm(Form):
    """A form whose answers replace stored values. It remembers what it showed, so it cannot go stale unseen.

    `stored` reads those values afresh, by field name.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False)  # a digest of each field as first shown

    def __init__(self, *args: Any, stored: Callable[[], Mapping[str, Any]] = dict, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stored = stored
        self.initial = {**self.initial, **stored()}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "seen":
            return " ".join(f"{each.name}:{self._stored_digest(each)}" for each in self.visible_fields())
        return super().get_initial_for_field(field, field_name)

    def clean(self) -> None:
        self.cleaned_data.pop("seen", None)

    @contextmanager
    def overwriting(self) -> Iterator[None]:
        """Save in one transaction, unless that would undo a change which this form never showed."""
        with transaction.atomic():
            counters.lock(_OVERWRITING)
            stored = self._stored()
            self.initial = {**self.initial, **stored}
            if any(field.name in stored for field in self._overtaken_fields()):
                self._take_in_their_changes()
                raise EditConflictError("The form now shows their changes too. Check it, then save again.")
            yield

    def _overtaken_fields(self) -> list[forms.BoundField]:
        """Those whose stored value has changed since it was shown, and is not what was typed."""
        seen = self._seen_digests()
        return [
            field
            for field in self.visible_fields()
            if field.name in seen
            and not field.field.disabled
            and self._stored_digest(field) not in (seen[field.name], _digest(field, field.data))
        ]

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
        pairs = (pair.partition(":") for pair in (self["seen"].data or "").split())
        return {name: digest for name, _, digest in pairs}

    def _stored_value(self, field: forms.BoundField) -> Any:
        return self.get_initial_for_field(field.field, field.name)

    def _stored_digest(self, field: forms.BoundField) -> str:
        return _digest(field, self._stored_value(field))


class RowForm(OverwritingForm):
    """Edits the fields of one row that have the same names as its own."""

    def __init__(self, row: Model, *args: Any, **kwargs: Any) -> None:
        self.row = row
        super().__init__(*args, stored=self.read_row, **kwargs)

    def read_row(self) -> dict[str, Any]:
        if type(self.row)._base_manager.filter(pk=self.row.pk).exists():
            self.row.refresh_from_db()
        return model_to_dict(self.row)

    @contextmanager
    def overwriting(self) -> Iterator[None]:
        """The row now has the answers, and is ready for the action that saves it."""
        with super().overwriting():
            construct_instance(self, self.row)
            yield


class VersionedForm(OverwritingForm):
    """For a row that counts its versions. Its action makes the check, as it does for the API."""

    version = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0, max_value=10**9)

    @contextmanager
    def editing(self, row: Any) -> Iterator[None]:
        try:
            yield
        except EditConflictError:
            self._take_in_their_changes()
            merged: Any = self.data
            merged[self.add_prefix("version")] = str(type(row).objects.get(pk=row.pk).version)
            raise


def _items(field: forms.BoundField, value: Any) -> list[Any]:
    value = field.field.prepare_value(value)
    if isinstance(value, date | time):
        value = field.field.widget.format_value(value)
    items = value if isinstance(value, list | tuple | QuerySet) else [value]
    return [item for item in items if item is not None and item is not False and item != ""]


def _as_posted(field: forms.BoundField, value: Any) -> list[str]:
    return [str(getattr(item, "pk", item)).replace("\r\n", "\n").strip() for item in _items(field, value)]


def _in_words(field: forms.BoundField, value: Any) -> str:
    choices: Any = getattr(field.field, "choices", ())
    pairs: Iterable[tuple[Any, Any]] = flatten_choices(choices)
    labels = {str(key): label for key, label in pairs}
    return ", ".join(str(labels.get(str(item), item)) for item in _items(field, value)) or "nothing"


def _digest(field: forms.BoundField, value: Any) -> str:
    return hashlib.sha256(repr(sorted(_as_posted(field, value))).encode()).hexdigest()[:10]


def as_uuid(text: str | None) -> UUID:
    try:
        return UUID(text or "")
    except ValueError:
        return uuid4()


def reviewers() -> QuerySet[User]:
    return User.objects.filter(is_active=True, grants__role__in=[Role.MANAGER, Role.OFFICER]).distinct()


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def typed_search(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:NAME_LENGTH]


class TextField(forms.CharField):
    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LinesField(TextField):
    """A list, typed one item a line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, super().clean(value).splitlines()))))


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def units_by_site(units: Iterable[Unit]) -> list[tuple[str, list[tuple[int, str]]]]:
    return [
        (site, [(u.pk, u.name) for u in at_site]) for site, at_site in groupby(units, lambda u: u.site.name)
    ]


def offer_units(field: Any, units: Any, blank: str | None = None) -> None:
    field.widget.choices = ([("", blank)] if blank else []) + units_by_site(units.select_related("site"))


def pressed_verdict(request: HttpRequest) -> tuple[str, bool | None] | None:
    """The value of a Confirm, Reject or Undo button, and what it says."""
    verdicts = {"confirm": True, "reject": False, "undo": None}
    return next(
        (
            (request.POST[name].replace("\0", ""), said)
            for name, said in verdicts.items()
            if name in request.POST
        ),
        None,
    )
