"""The things that can be done to one event. Each is a small form, with a page of its own."""

from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.attachments import attach
from pse_reporting.events.conversation import add_note, tell_reporters
from pse_reporting.events.models import (
    Affected,
    Attachment,
    Event,
    Harm,
    Kind,
    Likelihood,
    Message,
    Severity,
    Status,
)
from pse_reporting.events.visibility import overseen_by, scope_of, visible_to
from pse_reporting.operations.redaction import redact
from pse_reporting.operations.retention import hold_event
from pse_reporting.reviews import triage
from pse_reporting.reviews.deadlines import record_deadline
from pse_reporting.reviews.duplicates import link_duplicate
from pse_reporting.reviews.models import Deadline
from pse_reporting.web.access import needs
from pse_reporting.web.attachments import AttachmentField
from pse_reporting.web.forms import (
    DateInput,
    LinesField,
    TextField,
    VersionedForm,
    offer_units,
    posted,
    reviewers,
)
from pse_reporting.web.history import history_of


class Step(VersionedForm):
    title: ClassVar[str]
    verb: ClassVar[str] = "Save"
    for_officers: ClassVar[bool] = False

    def __init__(self, user: User, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(
            *args, initial=vars(event) | {"unit": event.unit_id, "assignee": event.assignee_id}, **kwargs
        )
        self.user, self.event = user, event
        self.prepare()

    def prepare(self) -> None:
        pass

    def do(self, chosen: dict[str, Any]) -> None:
        raise NotImplementedError


def _optional(label: str, choices: Any, help_text: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=[("", "Not set"), *choices], help_text=help_text, required=False
    )


class Update(Step):
    def do(self, chosen: dict[str, Any]) -> None:
        version, reason = chosen.pop("version"), chosen.pop("reason", "")
        triage.update_event(user=self.user, event=self.event, changes=chosen, version=version, reason=reason)


class Grade(Update):
    title = "Grade the event"
    harm = _optional("Harm", Harm.choices)
    reason = forms.CharField(
        label="If you change the harm, why?",
        help_text="The reporter sees this.",
        max_length=2_000,
        required=False,
    )
    actual_severity = _optional("How severe was it?", Severity.choices)
    potential_severity = _optional(
        "How severe could it have been?", Severity.choices, "The risk uses the worse of the two."
    )
    likelihood = _optional("How often might it happen?", Likelihood.choices)


class Correct(Update):
    title, for_officers = "Correct the facts", True
    occurred_on = forms.DateField(label="Date", widget=DateInput, required=False)
    occurred_at = forms.TimeField(
        label="Time", widget=forms.TimeInput({"type": "time"}, "%H:%M"), required=False
    )
    approximate = forms.BooleanField(label="The date is a rough guess", required=False)
    unit = forms.ModelChoiceField(Unit.objects.all(), required=False)
    kind = _optional("Kind", Kind.choices)
    affected = _optional("Who was affected", Affected.choices)

    def prepare(self) -> None:
        offer_units(self.fields["unit"], Unit.objects.all(), "Not known")


class Move(Update):
    title = "Status and assignee"
    status = forms.ChoiceField(choices=Status.choices, widget=forms.RadioSelect)
    assignee = forms.ModelChoiceField(reviewers(), label="Assigned to", empty_label="Nobody", required=False)


class Ask(Step):
    title, verb = "Write to the reporter", "Send"
    text = TextField(
        label="Message",
        help_text="They read it by account or receipt code, and stay as anonymous as they chose.",
    )
    is_question = forms.BooleanField(label="This is a question that needs an answer", required=False)

    def do(self, chosen: dict[str, Any]) -> None:
        kind = Message.Kind.QUESTION if chosen["is_question"] else Message.Kind.UPDATE
        tell_reporters(
            author=self.user,
            event=self.event,
            text=chosen["text"],
            kind=kind,
            linked=not chosen["is_question"],
        )


class AddNote(Step):
    title, verb = "Add an internal note", "Add the note"
    text = TextField(label="Note", help_text="For those who can open the event. The reporter never sees it.")

    def do(self, chosen: dict[str, Any]) -> None:
        add_note(author=self.user, event=self.event, text=chosen["text"])


class Attach(Step):
    title, verb = "Attach a photo or PDF", "Attach"
    file = AttachmentField()

    def do(self, chosen: dict[str, Any]) -> None:
        attach(report=self.event.report, upload=chosen["file"], reviewer=self.user)


class RecordDeadline(Step):
    title = "Record a disclosure or an outside report"
    deadline = forms.ModelChoiceField(Deadline.objects.none(), label="Which?", empty_label=None)
    done_on = forms.DateField(
        label="Done on", help_text="Leave it empty if it is still owed.", widget=DateInput, required=False
    )
    note = TextField(
        label="To whom, and any reference",
        help_text="It is added to any earlier note.",
        rows=2,
        required=False,
    )

    def prepare(self) -> None:
        field: Any = self.fields["deadline"]
        self.initial["done_on"] = today()
        field.queryset = self.event.deadlines.filter(rule__kind__in=["disclosure", "outside"]).order_by(
            "-done_on", "pk"
        )
        field.label_from_instance = lambda deadline: f"{deadline.rule}{' (done)' if deadline.done_on else ''}"

    def do(self, chosen: dict[str, Any]) -> None:
        record_deadline(user=self.user, **chosen)


class SetAside(Step):
    title, for_officers = "Set aside a test or a mistake", True
    set_aside = forms.CharField(
        label="Reason",
        help_text="With a reason it leaves every list and count. With none it counts again.",
        max_length=500,
        required=False,
    )

    def do(self, chosen: dict[str, Any]) -> None:
        triage.set_aside(officer=self.user, event=self.event, reason=chosen["set_aside"])


class Link(Step):
    title, for_officers = "Count it as another report of an event", True
    original = forms.CharField(
        label="That event's reference", help_text="With none it counts by itself again.", required=False
    )

    def clean_original(self) -> Event | None:
        typed = self.cleaned_data["original"]
        found = overseen_by(self.user).filter(reference__in=[typed, typed.upper()]).first()
        if typed and not found:
            raise forms.ValidationError("None of your events has this reference.")
        return found

    def do(self, chosen: dict[str, Any]) -> None:
        link_duplicate(officer=self.user, duplicate=self.event, original=chosen["original"])


class Exclude(Step):
    title, for_officers = "Keep it from someone involved", True
    add = forms.ModelChoiceField(
        User.objects.all(), label="Keep it from", empty_label="Nobody else", required=False
    )
    remove = forms.ModelMultipleChoiceField(
        User.objects.none(),
        label="Let these people see it again",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def prepare(self) -> None:
        self.fields["remove"].queryset = self.event.excluded.all()  # type: ignore[attr-defined]

    def do(self, chosen: dict[str, Any]) -> None:
        added = [chosen["add"]] if chosen["add"] else []
        triage.exclude_people(officer=self.user, event=self.event, add=added, remove=chosen["remove"])


class Acknowledge(Step):
    title, verb, for_officers = "Acknowledge the alert", "Acknowledge", True

    def do(self, chosen: dict[str, Any]) -> None:
        triage.acknowledge_alert(officer=self.user, event=self.event)


class Redact(Step):
    title, verb, for_officers = "Remove a name or a wrong patient", "Remove for good", True
    phrases = LinesField(
        label="Words to remove",
        help_text="One a line. They also leave its linked reports, reviews, lessons and history, for good.",
        required=False,
    )
    attachments = forms.ModelMultipleChoiceField(
        Attachment.objects.none(),
        label="Files to remove",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    reason = forms.CharField(label="Why?", max_length=500)

    def prepare(self) -> None:
        field: Any = self.fields["attachments"]
        field.queryset = Attachment.objects.filter(report__event=self.event).defer("data")
        field.label_from_instance = lambda file: f"{'Photo' if file.is_photo else 'PDF'} {file.pk}"
        if not field.queryset:
            del self.fields["attachments"]

    def do(self, chosen: dict[str, Any]) -> None:
        del chosen["version"]
        redact(officer=self.user, event=self.event, **chosen)


class Hold(Step):
    title, for_officers = "Legal hold", True
    legal_hold = forms.CharField(
        label="Reason",
        help_text="With a reason it cannot be deleted or redacted. With none the hold is lifted.",
        max_length=500,
        required=False,
    )

    def do(self, chosen: dict[str, Any]) -> None:
        hold_event(officer=self.user, event=self.event, reason=chosen["legal_hold"])


STEPS: dict[str, type[Step]] = {
    "grade": Grade,
    "correct": Correct,
    "status": Move,
    "message": Ask,
    "note": AddNote,
    "attach": Attach,
    "deadline": RecordDeadline,
    "set-aside": SetAside,
    "link": Link,
    "exclude": Exclude,
    "acknowledge": Acknowledge,
    "redact": Redact,
    "hold": Hold,
}


@needs(Permission.READ_EVENTS)
def event_step(request: HttpRequest, user: User, pk: int, step: str) -> HttpResponse:
    if step not in STEPS:
        raise Http404
    event = get_object_or_404(visible_to(user, uncounted=True), pk=pk)
    form = STEPS[step](user, event, posted(request), request.FILES or None)
    form.initial["deadline"] = request.GET.get("deadline")
    if form.for_officers and not scope_of(user).oversees(event):
        raise PermissionDenied
    if form.is_valid():
        with form.showing_errors(), form.editing(event):
            form.do(dict(form.cleaned_data))
            messages.success(request, "Saved.")
            return redirect("event", pk) if scope_of(user).sees(event) else redirect("inbox")
    context = {"form": form, "title": form.title, "verb": form.verb, "event": event}
    return render(
        request,
        "events/step.html",
        context | {"history": history_of(event)[:3] if form.non_field_errors() else []},
    )
