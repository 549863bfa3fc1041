"""Saved filters, alerts, deadlines, reviews with their timelines, and corrective actions."""

from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models.functions import Coalesce

from narrative.assertions import Assertion
from narrative.timeline import StepKind
from patterns.fixes import Verdict
from pse_reporting import declare
from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.events.models import TEXT_LIMIT, Event, Harm, validate_past
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.duties.models import CandourPolicy, CandourStage
from pse_reporting.reviews.investigations.models import (
    ChosenResponse,
    FamilyQuestion,
    ReviewFile,
    ReviewKind,
    Section,
)
from pse_reporting.reviews.outside_reports.models import OutsideReport
from pse_reporting.reviews.safety_alerts.models import AlertFlag, SafetyAlert
from pse_reporting.reviews.serious_events.models import (
    BoardSummary,
    RecurrenceCheck,
    SignedRow,
    SignedTracker,
)
from pse_reporting.reviews.unit_requests.models import UnitAnswer, UnitRequest
from pse_reporting.taxonomy.models import Term

__all__ = [
    "AlertFlag",
    "BoardSummary",
    "CandourPolicy",
    "CandourStage",
    "ChosenResponse",
    "FamilyQuestion",
    "OutsideReport",
    "RecurrenceCheck",
    "ReviewFile",
    "SafetyAlert",
    "Section",
    "SignedRow",
    "SignedTracker",
    "UnitAnswer",
    "UnitRequest",
]

STEP_KINDS = [(kind.value, kind.title()) for kind in StepKind]
VERDICTS_IN_WORDS = {
    Verdict.FEWER: "Fewer events since",
    Verdict.MORE: "More events since",
    Verdict.NO_CLEAR_CHANGE: "No clear change",
    Verdict.TOO_EARLY: "Too early to tell",
}
VERDICT_TONES: dict[str, str] = {
    Verdict.FEWER: "good",
    Verdict.MORE: "warning",
    Verdict.NO_CLEAR_CHANGE: "plain",
    Verdict.TOO_EARLY: "plain",
}


class SavedFilter(models.Model):
    """A filter of the inbox that someone has kept under a name."""

    user = models.ForeignKey(User, models.CASCADE, related_name="saved_filters")
    name = declare.personal(models.CharField(max_length=60))
    query = declare.personal(models.CharField(max_length=2_000, blank=True), is_query_string=True)

    belongs_to = declare.NO_EVENT

    class Meta:
        ordering = ["name"]


class Alert(models.Model):
    """Raised by death or severe harm, and raised again if the harm gets worse."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="alert")
    # The harm that the officers were last told of.
    harm = models.CharField(max_length=20, choices=Harm, blank=True, default="")
    times_raised = models.PositiveIntegerField(default=0)
    # When to call the deputy. It is cleared once it has served, since it would date the filing.
    deputy_at = models.DateTimeField(null=True)
    acknowledged_by = models.ForeignKey(User, models.PROTECT, null=True)


class Upgrade(models.Model):
    """A day on which an event's harm became serious, or more serious, after it was reported.

    So is one on which a serious event that was set aside came to count again.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="upgrades")
    day = models.DateField()

    class Meta:
        ordering = ["day"]
        constraints = [models.UniqueConstraint(fields=["event", "day"], name="upgrade_once_a_day")]


class DeadlineRule(models.Model):
    class Kind(models.TextChoices):
        TRIAGE = "triage", "First look: met when the event is no longer new"
        CLOSE = "close", "Closing: met when the event is closed"
        DISCLOSURE = "disclosure", "Disclosure to the patient"
        OUTSIDE = "outside", "A report to an outside body or the board"

    name = declare.neutral(models.CharField(max_length=NAME_LENGTH))
    kind = models.CharField(max_length=20, choices=Kind)
    least_harm = models.CharField(max_length=20, choices=Harm.choices[:-1], blank=True)
    terms = models.ManyToManyField(Term, blank=True)
    days = models.PositiveSmallIntegerField(validators=[MaxValueValidator(1_000)])
    working_days = models.BooleanField(default=False)
    active = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


# Someone must record that these were met. The other kinds follow the event's status.
DUTY_KINDS = (DeadlineRule.Kind.DISCLOSURE, DeadlineRule.Kind.OUTSIDE)


class Deadline(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="deadlines")
    rule = models.ForeignKey(DeadlineRule, models.PROTECT)
    due_on = models.DateField()
    done_on = models.DateField(null=True, blank=True, validators=[validate_past])
    note = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["due_on", "pk"]
        constraints = [models.UniqueConstraint(fields=["event", "rule"], name="deadline_once")]
        indexes = [models.Index(fields=["done_on", "due_on"])]

    @property
    def is_recorded_by_hand(self) -> bool:
        return self.rule.kind in DUTY_KINDS


class Review(models.Model):
    Kind = ReviewKind

    title = declare.personal(models.CharField(max_length=NAME_LENGTH))
    kind = models.CharField(max_length=20, choices=Kind)
    events = models.ManyToManyField(Event, related_name="reviews")
    # Those that were taken out. Its findings, timeline and history may still tell of them.
    former_events = models.ManyToManyField(Event, related_name="+", blank=True)
    lead = models.ForeignKey(User, models.PROTECT, related_name="+")
    # Whoever has led a full investigation cannot sign it off.
    former_leads = models.ManyToManyField(User, related_name="+", blank=True)
    # They see the review and its events. `team` names the people who have no account.
    members = models.ManyToManyField(User, related_name="review_teams", blank=True)
    team = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    factors = models.ManyToManyField(Term, blank=True, verbose_name="contributing factors")
    findings = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    findings_by_officer = models.BooleanField(default=False)
    started_on = models.DateField()
    due_on = models.DateField("due", null=True, blank=True)
    signed_off_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    signed_off_on = models.DateField(null=True, blank=True)
    # Those of its events that were still open at the sign-off, and so reopen with it.
    finished_events = models.ManyToManyField(Event, related_name="+", blank=True)
    version = models.PositiveIntegerField(default=0)

    belongs_to = declare.EventPath("events")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def is_overdue(self) -> bool:
        return not self.signed_off_on and self.due_on is not None and self.due_on < today()

    @property
    def has_only_weak_actions(self) -> bool:
        strengths = {action.strength for action in self.actions.all() if not action.dropped}
        return strengths == {Action.Strength.WEAKER}


class TimelineEntry(models.Model):
    review = models.ForeignKey(Review, models.CASCADE, related_name="timeline")
    day = models.DateField(null=True, blank=True)
    clock = models.TimeField(null=True, blank=True)
    text = declare.personal(models.TextField(validators=[TEXT_LIMIT]))
    # Only an entry that was accepted from a proposed step has these four.
    source = models.ForeignKey("Account", models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=20, choices=STEP_KINDS, blank=True)
    step_number = models.BigIntegerField(null=True, blank=True)
    sorts_at = models.TimeField(null=True, blank=True)  # the last time stated before it

    belongs_to = declare.EventPath("review__events")

    class Meta:
        ordering = [
            models.F("day").asc(nulls_last=True),
            Coalesce("clock", "sorts_at").asc(nulls_last=True),
            models.F("step_number").asc(nulls_last=True),
            "pk",
        ]


class Account(models.Model):
    """A text that a review's timeline is drafted from: one of its events' reports, or a pasted note."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="accounts")
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="+")
    pasted = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    day = models.DateField(null=True, blank=True)
    is_read = models.BooleanField(default=False, db_index=True)

    belongs_to = declare.EventPath("review__events")

    class Meta:
        ordering = [models.F("day").asc(nulls_last=True), "pk"]

    @property
    def text(self) -> str:
        return self.event.narrative if self.event else self.pasted


# The stored class keeps its name, which is sealed into the audit log. All other code uses this one.
TimelineSource = Account


class DraftStep(models.Model):
    """A step that the worker proposes for a timeline. It lasts until a reviewer accepts or drops it."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="steps")
    start = models.PositiveIntegerField()
    words = declare.copied(models.TextField())
    text = declare.copied(models.TextField())  # the words, with their subject where they share another step's
    kind = models.CharField(max_length=20, choices=STEP_KINDS)
    assertion = models.CharField(max_length=20, choices=[(each.value, each.title()) for each in Assertion])
    relation = declare.copied(models.JSONField())  # [argument, normalised phrase, argument]
    about = declare.copied(models.JSONField())
    day = models.DateField(null=True)
    clock = models.TimeField(null=True)
    sorts_at = models.TimeField(null=True)

    belongs_to = declare.EventPath("account__review__events")

    class Meta:
        ordering = ["pk"]


class Action(models.Model):
    """A corrective action: something that will be done. It follows a review or an event, or stands alone."""

    class State(models.TextChoices):
        TO_DO = "to_do", "To do"
        WAITING = "waiting", "Recorded as done, and waiting to be accepted"
        ACCEPTED = "accepted", "Done and accepted"
        UNVERIFIED = "unverified", "Done, and recorded before verification"
        DROPPED = "dropped", "Dropped"

    class Strength(models.IntegerChoices):
        STRONGER = 3, "Stronger"
        INTERMEDIATE = 2, "Intermediate"
        WEAKER = 1, "Weaker"

    review = models.ForeignKey(Review, models.CASCADE, null=True, blank=True, related_name="actions")
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="actions")
    # One that answers a safety alert is seen as one that stands alone is.
    safety_alert = models.ForeignKey(
        SafetyAlert, models.PROTECT, null=True, blank=True, related_name="actions"
    )
    planned_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    title = declare.personal(models.CharField("action", max_length=300))
    description = declare.personal(models.TextField(blank=True, default="", validators=[TEXT_LIMIT]))
    owner = models.ForeignKey(User, models.PROTECT, related_name="owned_actions")
    former_owners = models.ManyToManyField(User, related_name="+", blank=True)
    due_on = models.DateField("due")
    strength = models.PositiveSmallIntegerField(choices=Strength)
    measure = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    terms = models.ManyToManyField(Term, blank=True, verbose_name="should prevent")
    units = models.ManyToManyField(Unit, blank=True)
    decided_on = models.DateField()
    # The day that someone says it was done, and the day on which they said so.
    said_done_on = models.DateField("done", null=True, blank=True, validators=[validate_past])
    recorded_on = models.DateField("recorded", null=True, blank=True)
    recorded_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    # The same day as `said_done_on`, but only once that is accepted. Until then it is not done.
    done_on = models.DateField("counts as done from", null=True, blank=True, validators=[validate_past])
    # One that was done before actions were verified has `done_on` without these two.
    accepted_on = models.DateField("accepted", null=True, blank=True)
    accepted_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    sent_back_because = declare.personal(models.TextField(blank=True, default="", validators=[TEXT_LIMIT]))
    evidence = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    dropped = models.BooleanField(default=False)
    check_on = models.DateField("check due", null=True, blank=True)
    checked_on = models.DateField("checked", null=True, blank=True)
    check_result = declare.personal(models.TextField(blank=True, validators=[TEXT_LIMIT]))
    # The worker keeps this current. It is judged on all events, whoever is looking.
    verdict = declare.neutral(models.CharField(max_length=20, default=Verdict.TOO_EARLY.value))
    version = models.PositiveIntegerField(default=0)

    belongs_to = declare.EventPath("review__events", or_else=("event",))

    class Meta:
        ordering = ["due_on", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(review=None) | models.Q(event=None), name="action_follows_one_thing"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def state(self) -> "Action.State":
        if self.dropped:
            return self.State.DROPPED
        if self.done_on:
            return self.State.ACCEPTED if self.accepted_on else self.State.UNVERIFIED
        return self.State.WAITING if self.said_done_on else self.State.TO_DO

    @property
    def days_recorded_late(self) -> int:
        """How long after it was due that it was recorded as done, whatever day it is said to be done on."""
        if not self.recorded_on:
            return 0
        return max((self.recorded_on - self.due_on).days, 0)

    @property
    def is_backdated_over_lateness(self) -> bool:
        """It was recorded once it was overdue, as done on an earlier day."""
        return bool(self.days_recorded_late) and self.said_done_on != self.recorded_on

    @property
    def events(self) -> list[Event]:
        """Those that it follows. One that stands alone has none."""
        if self.review:
            return list(self.review.events.all())
        return [self.event] if self.event else []

    @property
    def verdict_in_words(self) -> str:
        return VERDICTS_IN_WORDS[Verdict(self.verdict)]
