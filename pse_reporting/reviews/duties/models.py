"""The stages of candour that each harmed patient is owed, and the hospital's letter and time limits."""

from django.core.validators import MaxValueValidator
from django.db import models

from pse_reporting import declare
from pse_reporting.accounts.models import User
from pse_reporting.events.models import TEXT_LIMIT, Event, Person, validate_past
from pse_reporting.limits import NAME_LENGTH

STARTER_LETTER = """\
{today}

Dear {to_whom},

I am writing after our conversation with you on {conversation_day}, about what happened on {event_day} \
while you were in our care ({unit}). We are very sorry that this happened, and for the harm that it caused.

What we know so far:
[Say what happened, in plain words.]

We are looking into why it happened, and will tell you what we find. If there are questions that you want \
us to answer, please tell me, and quote {reference}.

Yours sincerely,
{writer}
{hospital}"""

_MOST_DAYS = MaxValueValidator(1_000)


class CandourPolicy(models.Model):
    """The one row that says what follows the conversation. A deadline rule says when that is owed."""

    letter_days = models.PositiveSmallIntegerField(default=10, validators=[_MOST_DAYS])
    findings_days = models.PositiveSmallIntegerField(default=60, validators=[_MOST_DAYS])
    letter = declare.neutral(models.TextField(default=STARTER_LETTER, validators=[TEXT_LIMIT]))

    @classmethod
    def current(cls) -> "CandourPolicy":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class CandourStage(models.Model):
    """One thing that one patient, or their family, is owed. It is owed until it has an outcome."""

    class Kind(models.TextChoices):
        CONVERSATION = "conversation", "Conversation and apology"
        LETTER = "letter", "Letter"
        FINDINGS = "findings", "Findings shared"

    class Outcome(models.TextChoices):
        DONE = "done", "Done"
        DECLINED = "declined", "They declined"
        UNREACHABLE = "unreachable", "Nobody could be reached"
        NOT_NEEDED = "not_needed", "Not needed"

    event = models.ForeignKey(Event, models.CASCADE, related_name="candour_stages")
    # It is None if the event says nothing of anyone, or if the person has been taken off it.
    person = models.ForeignKey(Person, models.SET_NULL, null=True, blank=True, related_name="+")
    # The event's patients are counted from 1. It keeps one patient's stages together if the person goes.
    patient_number = models.PositiveSmallIntegerField(default=1)
    kind = models.CharField(max_length=20, choices=Kind)
    # The disclosure's deadline, which is met once each conversation that points at it has an outcome.
    deadline = models.ForeignKey(
        "reviews.Deadline", models.SET_NULL, null=True, blank=True, related_name="conversations"
    )
    due_on = models.DateField()
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    done_on = models.DateField(null=True, blank=True, validators=[validate_past])
    by_whom = declare.personal(models.CharField(max_length=NAME_LENGTH, blank=True))
    to_whom = declare.personal(models.CharField(max_length=NAME_LENGTH, blank=True))
    # What was said, why it was not done, and each attempt.
    note = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    letter = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    recorded_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    recorded_on = models.DateField(null=True, blank=True)
    version = models.PositiveIntegerField(default=0)

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["patient_number", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["event", "patient_number", "kind"], name="candour_stage_once")
        ]
        indexes = [models.Index(fields=["outcome", "due_on"])]

    def __str__(self) -> str:
        return f"Candour: {self.get_kind_display().lower()}"

    @property
    def is_owed(self) -> bool:
        return not self.outcome

    @property
    def is_untouched(self) -> bool:
        return not (self.outcome or self.note or self.letter)
