"""What a unit has been asked about a safety alert or a lesson, and its answer."""

from django.db import models
from django.db.models import Q
from django.utils.formats import date_format

from pse_reporting import declare
from pse_reporting.accounts.models import Unit, User
from pse_reporting.events.models import Lesson
from pse_reporting.limits import SUMMARY_LENGTH
from pse_reporting.reviews.safety_alerts.models import SafetyAlert

Subject = SafetyAlert | Lesson


class UnitAnswer(models.TextChoices):
    DONE = "done", "Done"
    UNDER_WAY = "under_way", "Under way"
    NOT_RELEVANT = "not_relevant", "Does not apply here"


class UnitRequest(models.Model):
    """It is about one alert or one lesson."""

    UNFINISHED_ANSWERS = ("", UnitAnswer.UNDER_WAY)
    IS_UNFINISHED = Q(answer__in=UNFINISHED_ANSWERS)
    WAS_NEVER_ANSWERED = Q(answer="", earlier_answers=[])

    safety_alert = models.ForeignKey(SafetyAlert, models.CASCADE, null=True, related_name="requests")
    lesson = models.ForeignKey(Lesson, models.CASCADE, null=True, related_name="requests")
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+")
    instruction = declare.personal(models.TextField(max_length=SUMMARY_LENGTH, blank=True))
    sent_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    sent_on = models.DateField()
    due_on = models.DateField()
    times_sent = models.PositiveIntegerField(default=0)
    answer = models.CharField(max_length=20, choices=UnitAnswer, blank=True)
    note = declare.personal(models.TextField(max_length=SUMMARY_LENGTH, blank=True))
    answered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    answered_on = models.DateField(null=True)
    # The answers that a later one has replaced, each as a sentence, with the oldest first.
    earlier_answers = declare.personal(models.JSONField(default=list))

    belongs_to = declare.NO_EVENT

    class Meta:
        ordering = ["due_on", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["safety_alert", "unit"], name="alert_sent_once"),
            models.UniqueConstraint(fields=["lesson", "unit"], name="lesson_sent_once"),
            models.CheckConstraint(
                name="request_has_one_subject",
                condition=Q(safety_alert=None, lesson__isnull=False)
                | Q(safety_alert__isnull=False, lesson=None),
            ),
        ]

    @property
    def subject(self) -> Subject:
        subject = self.safety_alert or self.lesson
        assert subject
        return subject

    @property
    def is_finished(self) -> bool:
        return self.answer not in self.UNFINISHED_ANSWERS

    @property
    def is_awaited(self) -> bool:
        return self.unit.is_open and not self.is_finished

    @property
    def answer_in_words(self) -> str:
        if self.lesson_id and self.answer == UnitAnswer.DONE:
            return "Confirmed"
        return self.get_answer_display() or "No answer yet"

    def set_answer_aside(self) -> None:
        """It stays among the earlier answers, since this may be the record of a recall."""
        if self.answered_on:
            told = f"{self.answered_by}, {date_format(self.answered_on, 'j M Y')}: {self.answer_in_words}."
            self.earlier_answers = [*self.earlier_answers, f"{told} {self.note}".strip()]
        self.answer = ""
        self.note = ""
        self.answered_by = None
        self.answered_on = None
