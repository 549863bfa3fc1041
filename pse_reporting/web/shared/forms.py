"""What every form shares: its look, its error summary, and keeping a draft."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Self
from uuid import UUID, uuid4

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.forms.renderers import TemplatesSetting
from django.forms.utils import ErrorDict
from django.http import HttpRequest, QueryDict
from django.utils.crypto import salted_hmac
from django.utils.datastructures import MultiValueDict

from ontology.tables import TableError
from pse_reporting.audit.actions import ConfirmationNeededError
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.lists import BoundedForm

CONFIRMED = "confirmed"
NOT_ANSWERS = frozenset({"csrfmiddlewaretoken", CONFIRMED})


class StyledField(forms.BoundField):
    def build_widget_attrs(self, attrs: Any, widget: forms.Widget | None = None) -> dict[str, Any]:
        attrs = dict(super().build_widget_attrs(attrs, widget))
        attrs.pop("required", None)  # the server's messages are clearer, and a draft may be incomplete
        styles = {"select": "form-select", "checkbox": "form-check-input", "radio": "form-check-input"}
        return {**attrs, "class": styles.get(getattr(self.field.widget, "input_type", ""), "form-control")}


class Renderer(TemplatesSetting):
    form_template_name = "shared/forms/form.html"
    field_template_name = "shared/forms/field.html"
    bound_field_class = StyledField


class Form(BoundedForm):
    """A press on any button of a term picker, or on one named "keep", redraws the form unchecked."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_unchecked = any(key == "keep" or key.endswith("-do") for key in self.data)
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
        if self.is_unchecked:
            self._errors, self.cleaned_data = ErrorDict(), {}
        else:
            super().full_clean()

    def is_valid(self) -> bool:
        return not self.is_unchecked and not self.warning and super().is_valid()

    def as_unchecked(self) -> Self:
        self.is_unchecked = True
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


class ModelForm(Form, forms.ModelForm):  # type: ignore[type-arg]
    """A `Form` whose fields come from a model. Use it to add a row.

    Give it a `Meta` with `model` and `fields`, in the page's order, and with `labels`, `help_texts`,
    `widgets` and `error_messages` as needed. Never call `save()`: hand `form.cleaned_data`, or the
    unsaved `form.instance`, to the action.

    The answers go on a copy of the `instance` that is passed in, so that a permission check or a page
    never reads answers that were not saved. To edit a stored row, use `RowForm` or `VersionedRowForm`.
    """

    def __init__(self, *args: Any, instance: Model | None = None, **kwargs: Any) -> None:
        super().__init__(*args, instance=copy(instance), **kwargs)

    def validate_unique(self) -> None:
        """The action checks this, inside its transaction and in its own words."""


def as_uuid(text: str | None) -> UUID:
    try:
        return UUID(text or "")
    except ValueError:
        return uuid4()


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def typed_search(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:NAME_LENGTH]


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
