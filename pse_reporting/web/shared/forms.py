"""What every form shares: its look, its errors, its check step and being redrawn unchecked."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Self
from uuid import UUID, uuid4

from django import forms
from django.core.exceptions import BadRequest, ValidationError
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

KEY_FIELD = "csrfmiddlewaretoken"  # The CSRF token is also a form's one-time key.
CONFIRMED = "confirmed"
NOT_ANSWERS = frozenset({KEY_FIELD, CONFIRMED})
_MOST_PROBLEMS_SHOWN = 50
_CLASS_BY_INPUT_TYPE = {"select": "form-select", "checkbox": "form-check-input", "radio": "form-check-input"}
_VERDICT_BY_BUTTON = {"confirm": True, "reject": False, "undo": None}
_AGREEMENT_BY_VERDICT = {"agree": True, "disagree": False, "withdraw": None}


class StyledField(forms.BoundField):
    def build_widget_attrs(self, attrs: Any, widget: forms.Widget | None = None) -> dict[str, Any]:
        styled = dict(super().build_widget_attrs(attrs, widget))
        # The server's messages are clearer than the browser's, and an unchecked form may be incomplete.
        styled.pop("required", None)
        input_type = getattr(self.field.widget, "input_type", "")
        styled["class"] = _CLASS_BY_INPUT_TYPE.get(input_type, "form-control")
        return styled

    def errors_for_summary(self) -> list[str]:
        """Away from its field, "This field" would not say which."""
        is_required = forms.Field.default_error_messages["required"]
        return [f"Fill in “{self.label}”." if error == is_required else str(error) for error in self.errors]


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
        answers = []
        for name, values in sent.lists():
            if name not in left_out:
                # Words are compared, since a browser may change the white space between them.
                answers += [(name, value.split()) for value in values if value.strip()]
        return salted_hmac("check step", repr(sorted(answers)), algorithm="sha256").hexdigest()

    def full_clean(self) -> None:
        if self.is_unchecked:
            self._errors = ErrorDict()
            self.cleaned_data = {}
        else:
            super().full_clean()

    def is_valid(self) -> bool:
        return not self.is_unchecked and not self.warning and super().is_valid()

    def as_unchecked(self) -> Self:
        self.is_unchecked = True
        return self

    def show(self, texts: dict[str, str]) -> None:
        """Put these in place of what was typed, by field name."""
        typed: Any = self.data
        self.data = replaced = typed.copy()
        for name, text in texts.items():
            replaced[name] = text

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
            problems = [str(problem) for problem in error.problems[:_MOST_PROBLEMS_SHOWN]]
            self.add_error(None, ValidationError(problems))
        except ValidationError as error:
            self._add_refusal(error)

    def _add_refusal(self, refusal: ValidationError) -> None:
        """An error about a field that this form lacks is shown at the top."""
        for name, errors in refusal.update_error_dict({}).items():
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
    """The UUID in a text, or else a new one."""
    try:
        return UUID(text or "")
    except ValueError:
        return uuid4()


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def posted_fields(request: HttpRequest) -> list[tuple[str, str]]:
    """Each name and value that was posted, for a page that carries them in hidden fields."""
    fields = []
    for name, values in request.POST.lists():
        fields += [(name, value) for value in values]
    return fields


def typed_search(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:NAME_LENGTH]


def pressed_verdict(request: HttpRequest) -> tuple[str, bool | None] | None:
    """The value of a Confirm, Reject or Undo button, and what it says."""
    for button, verdict in _VERDICT_BY_BUTTON.items():
        if button in request.POST:
            return request.POST[button].replace("\0", ""), verdict
    return None


def verdict_in(request: HttpRequest) -> bool | None:
    """Whether a vote agrees that two things are similar. None withdraws the vote."""
    verdict = request.POST.get("verdict", "")
    if verdict not in _AGREEMENT_BY_VERDICT:
        raise BadRequest
    return _AGREEMENT_BY_VERDICT[verdict]
