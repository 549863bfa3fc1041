"""What an officer says of a serious event for the board, and the tracker as it stood when it was signed."""

from django.core.validators import MaxLengthValidator
from django.db import models

from pse_reporting import declare
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.limits import SUMMARY_LENGTH


class BoardSummary(models.Model):
    """All that an executive reads of a serious event. It is stored only once it has been checked."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="board_summary")
    text = declare.published(models.TextField(validators=[MaxLengthValidator(SUMMARY_LENGTH)]))
    version = models.PositiveIntegerField(default=0)

    belongs_to = declare.EventPath("event")

    class Meta:
        verbose_name = "summary for the board"
        verbose_name_plural = "summaries for the board"


class RecurrenceCheck(models.Model):
    """An officer's finding on whether a serious event has happened again."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="recurrence_check")
    has_recurred = models.BooleanField()
    checked_on = models.DateField()


class SignedTracker(models.Model):
    signed_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    signed_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"signed by {self.signed_by}"


class SignedRow(models.Model):
    """One event as it stood. Only redaction and retention ever change it."""

    tracker = models.ForeignKey(SignedTracker, models.CASCADE, related_name="rows")
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    day = models.DateField(null=True)
    unit = declare.neutral(models.TextField(blank=True))
    harm = declare.neutral(models.TextField(blank=True))
    summary = declare.personal(models.TextField(blank=True))
    # How far each part had come, in the product's own words.
    progress = declare.neutral(models.JSONField())

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["pk"]
        verbose_name = "row of a signed tracker"
        verbose_name_plural = "rows of signed trackers"
