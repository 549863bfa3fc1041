"""What an officer has prepared for an outside body."""

from django.db import models

from pse_reporting import declare
from pse_reporting.limits import NAME_LENGTH


class OutsideReport(models.Model):
    """Its deadline says when it is due and when it went. Without this row, a deadline has a blank one."""

    class Form(models.TextChoices):
        GENERAL = "general", "A general sheet"
        AHRQ = "ahrq", "AHRQ Common Formats 1.2"
        LFPSE = "lfpse", "NHS LFPSE v5 incident record"

    deadline = models.OneToOneField(
        "reviews.Deadline", models.CASCADE, primary_key=True, related_name="outside_report"
    )
    body = declare.personal(models.CharField("to whom", max_length=NAME_LENGTH))
    form = models.CharField("questions", max_length=20, choices=Form, default=Form.GENERAL)
    # By element. It has only what differs from the event.
    answers = declare.personal(models.JSONField(default=dict, blank=True))
    # By element, every answer as it left. It is empty until an officer records that the sheet went.
    as_sent = declare.personal(models.JSONField(default=dict, blank=True))
    # These looked like identifiers, and an officer has said that they may go.
    approved = declare.copied(models.JSONField(default=list, blank=True))
    reference = declare.personal(models.CharField("their reference", max_length=NAME_LENGTH, blank=True))

    belongs_to = declare.EventPath("deadline__event")

    def __str__(self) -> str:
        return f"Report to {self.body}"
