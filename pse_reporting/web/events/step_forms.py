"""The things that can be done to one event. Each is a small form, with a page of its own."""

from typing import Any, ClassVar

from django import forms
from django.db.models import F

from pse_reporting.accounts.models import Unit, User
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.models import (
    Affected,
    Event,
    Harm,
    Kind,
    Likelihood,
    Report,
    Severity,
    Status,
)
from pse_reporting.events.queries import overseen_by, people_kept_from
from pse_reporting.privacy.actions import hold_event
from pse_reporting.reviews.duties.actions import record_deadline
from pse_reporting.reviews.duties.queries import still_owed_in_words
from pse_reporting.reviews.models import Deadline, DeadlineRule
from pse_reporting.reviews.triage import actions
from pse_reporting.reviews.triage.actions import (
    accept_lower_grade,
    acknowledge_alert,
    add_note,
    attach_file,
    exclude_people,
    link_duplicate,
    update_event,
    write_to_reporter,
)
from pse_reporting.reviews.triage.queries import (
    can_be_shown_to_managers_again,
    other_reports_of,
    who_reads_a_copy,
    who_reads_a_message,
)
from pse_reporting.web.shared.attachments import AttachmentField
from pse_reporting.web.shared.fields import DateInput, TextField, offer_units, reviewers
from pse_reporting.web.shared.stale_forms import VersionedForm

REASON_HELP = "The reporter sees this, and so does everyone who can open the event."


class Step(VersionedForm):
    title: str
    verb = "Save"
    for_officers: ClassVar[bool] = False

    def __init__(self, user: User, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(
            *args, initial=vars(event) | {"unit": event.unit_id, "assignee": event.assignee_id}, **kwargs
        )
        self.user, self.event = user, event
        self.prepare()

    def prepare(self) -> None:
        pass

    def do(self, chosen: dict[str, Any]) -> str:
        """Returns what to tell the person."""
        raise NotImplementedError


def _optional(label: str, choices: Any, help_text: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=[("", "Not set"), *choices], help_text=help_text, required=False
    )


class Update(Step):
    def do(self, chosen: dict[str, Any]) -> str:
        version = chosen.pop("version")
        reason = chosen.pop("reason", "")
        changed = update_event(
            user=self.user,
            event=self.event,
            changes=chosen,
            version=version,
            reason=reason,
            confirmed=self.confirmed,
        )
        if not changed:
            raise NothingChangedError
        return f"Saved. {still_owed_in_words(self.event)}".strip()


class Grade(Update):
    title = "Grade the event"
    harm = _optional("Harm", Harm.choices)
    reason = forms.CharField(
        label="If you change the harm, why?",
        help_text=REASON_HELP,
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
    title = "Write to the reporter"
    verb = "Send"
    text = TextField(label="Message")
    is_question = forms.BooleanField(label="This is a question that needs an answer", required=False)
    also = forms.ModelMultipleChoiceField(
        Report.objects.none(),
        label="Also send it to the reporters of these linked reports",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def prepare(self) -> None:
        others = other_reports_of(self.user, self.event)
        self.fields["text"].help_text = who_reads_a_message(self.user, self.event)
        field: Any = self.fields["also"]
        field.queryset = others
        field.label_from_instance = lambda report: f"{report.event} ({report.identity})"
        field.help_text = who_reads_a_copy(self.user, self.event, others)
        if not others:
            field.widget = forms.MultipleHiddenInput()

    def do(self, chosen: dict[str, Any]) -> str:
        write_to_reporter(
            author=self.user,
            event=self.event,
            text=chosen["text"],
            is_question=chosen["is_question"],
            also=list(chosen["also"]),
        )
        return "Sent."


class AddNote(Step):
    title = "Add an internal note"
    verb = "Add the note"
    text = TextField(
        label="Note",
        help_text="Every manager and officer who can open the event reads this. The reporter never sees it.",
    )

    def do(self, chosen: dict[str, Any]) -> str:
        add_note(author=self.user, event=self.event, text=chosen["text"])
        return "The note is added."


class Attach(Step):
    title = "Attach a photo or PDF"
    verb = "Attach"
    file = AttachmentField()

    def do(self, chosen: dict[str, Any]) -> str:
        attach_file(reviewer=self.user, event=self.event, upload=chosen["file"])
        return "The file is attached."


class RecordDeadline(Step):
    title = "Record a disclosure or an outside report"
    deadline = forms.ModelChoiceField(Deadline.objects.none(), label="Which?", empty_label=None)
    done_on = forms.DateField(
        label="Done on", help_text="Leave it empty to add only a note.", widget=DateInput, required=False
    )
    note = TextField(
        label="To whom, and any reference",
        help_text="It is added to any earlier note.",
        rows=2,
        required=False,
    )
    is_owed = forms.BooleanField(label="It was recorded by mistake, and is still owed", required=False)

    def prepare(self) -> None:
        by_hand = [DeadlineRule.Kind.DISCLOSURE, DeadlineRule.Kind.OUTSIDE]
        deadlines = self.event.deadlines.filter(rule__kind__in=by_hand)
        field: Any = self.fields["deadline"]
        field.queryset = deadlines.order_by(F("done_on").asc(nulls_first=True), "pk")
        field.label_from_instance = lambda deadline: f"{deadline.rule}{' (done)' if deadline.done_on else ''}"
        if not deadlines.exclude(done_on=None).exists():
            self.fields["is_owed"].widget = forms.HiddenInput()

    def do(self, chosen: dict[str, Any]) -> str:
        deadline = chosen["deadline"]
        done_on = None if chosen["is_owed"] else chosen["done_on"] or deadline.done_on
        changed = record_deadline(
            user=self.user, deadline=deadline, done_on=done_on, note=chosen["note"], version=chosen["version"]
        )
        if not changed:
            raise NothingChangedError("Nothing was changed. Give the day that it was done, or a note.")
        return "It is recorded as done." if done_on else "Saved. It is still owed."


class SetAside(Step):
    title = "Set aside a test or a mistake"
    for_officers = True
    set_aside = forms.CharField(
        label="Reason",
        help_text="With a reason it leaves every list and count. With none it counts again.",
        max_length=500,
        required=False,
    )

    def do(self, chosen: dict[str, Any]) -> str:
        reason = chosen["set_aside"]
        if not actions.set_aside(
            officer=self.user, event=self.event, reason=reason, version=chosen["version"]
        ):
            advice = "Empty the reason to count it again." if reason else "Give a reason to set it aside."
            raise NothingChangedError(f"Nothing was changed. {advice}")
        return "It is set aside." if reason else "It counts again."


class Link(Step):
    title = "Count it as another report of an event"
    verb = "Link them"
    for_officers = True
    original = forms.CharField(
        label="That event's reference",
        help_text="That event gets this report's tags, and the worse of the two harms.",
        required=False,
    )

    def prepare(self) -> None:
        if self.event.duplicate_of_id and not self.data.get("original"):
            self.title = "Count it as an event of its own again"
            self.verb = "Undo the link"
            self.fields["original"].widget = forms.HiddenInput()

    def clean_original(self) -> Event | None:
        typed = self.cleaned_data["original"]
        found = overseen_by(self.user, uncounted=True).filter(reference__in=[typed, typed.upper()]).first()
        if typed and not found:
            raise forms.ValidationError("None of your events has this reference.")
        return found

    def do(self, chosen: dict[str, Any]) -> str:
        original = chosen["original"]
        changed = link_duplicate(
            officer=self.user,
            duplicate=self.event,
            original=original,
            version=chosen["version"],
            confirmed=self.confirmed,
        )
        if not changed:
            advice = "They are linked already." if original else "Give the other event's reference."
            raise NothingChangedError(f"Nothing was changed. {advice}")
        return f"It now counts as another report of {original}." if original else "It counts by itself again."


class Exclude(Step):
    title = "Keep it from someone involved"
    for_officers = True
    add = forms.ModelChoiceField(
        User.objects.all(),
        label="Keep it from",
        help_text="This covers every report that is linked to it.",
        empty_label="Nobody else",
        required=False,
    )
    remove = forms.ModelMultipleChoiceField(
        User.objects.none(),
        label="Let these people see it again",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    show_managers = forms.BooleanField(
        label="Let the unit's managers see it again",
        help_text="It was kept from them while it was linked to another report. Read its notes first.",
        required=False,
    )

    def prepare(self) -> None:
        field: Any = self.fields["remove"]
        field.queryset = people_kept_from(self.event)
        if not field.queryset:
            field.widget = forms.MultipleHiddenInput()
        if not can_be_shown_to_managers_again(self.event):
            self.fields["show_managers"].widget = forms.HiddenInput()

    def do(self, chosen: dict[str, Any]) -> str:
        changed = exclude_people(
            officer=self.user,
            event=self.event,
            add=[chosen["add"]] if chosen["add"] else [],
            remove=chosen["remove"],
            show_managers=chosen["show_managers"],
            confirmed=self.confirmed,
        )
        if not changed:
            raise NothingChangedError
        return "Saved."


class Acknowledge(Step):
    title = "Acknowledge the alert"
    verb = "Acknowledge"
    for_officers = True

    def do(self, chosen: dict[str, Any]) -> str:
        if not acknowledge_alert(officer=self.user, event=self.event, version=chosen["version"]):
            raise NothingChangedError("No alert is waiting. Another officer may have acknowledged it.")
        return "The alert is acknowledged."


class AcceptGrade(Step):
    title = "Accept the lower grade"
    verb = "Accept"
    for_officers = True

    def do(self, chosen: dict[str, Any]) -> str:
        accept_lower_grade(officer=self.user, event=self.event, version=chosen["version"])
        return "The lower grade is accepted."


class Hold(Step):
    title, for_officers = "Legal hold", True
    legal_hold = forms.CharField(
        label="Reason",
        help_text="With a reason it cannot be deleted or redacted. With none the hold is lifted.",
        max_length=500,
        required=False,
    )

    def do(self, chosen: dict[str, Any]) -> str:
        reason = chosen["legal_hold"]
        hold_event(officer=self.user, event=self.event, reason=reason, version=chosen["version"])
        return "It is on legal hold." if reason else "The legal hold is lifted."
