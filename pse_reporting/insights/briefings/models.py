"""A committee's meeting, and its pack as it was frozen."""

from django.core.validators import MaxLengthValidator
from django.db import models

from pse_reporting import declare
from pse_reporting.accounts.models import Site, User
from pse_reporting.days import day_label
from pse_reporting.events.models import Event
from pse_reporting.limits import COMMENTARY_LENGTH, NAME_LENGTH
from pse_reporting.reviews.models import Action, Review

_COMMENTARY_LIMIT = MaxLengthValidator(COMMENTARY_LENGTH)


class Meeting(models.Model):
    """Until it is frozen, its pack shows today's figures. Executives read its words once it is."""

    name = declare.published(models.CharField(max_length=NAME_LENGTH))
    meets_on = models.DateField()
    since = models.DateField()
    until = models.DateField()
    site = models.ForeignKey(Site, models.SET_NULL, null=True, blank=True, related_name="+")
    # The ids of the units that it is limited to, or of all that its officer oversaw. None is everywhere.
    unit_ids = declare.neutral(models.JSONField(null=True, blank=True))
    is_limited = models.BooleanField(default=False)
    commentary = declare.published(models.TextField(blank=True, validators=[_COMMENTARY_LIMIT]))
    decisions = declare.published(models.TextField(blank=True, validators=[_COMMENTARY_LIMIT]))
    frozen_at = models.DateTimeField(null=True, blank=True)
    frozen_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    # The frozen figures, charts and headings. The tables' entries are rows of their own.
    content = declare.neutral(models.JSONField(default=dict, blank=True))
    version = models.PositiveIntegerField(default=0)

    belongs_to = declare.NO_EVENT

    class Meta:
        ordering = ["-meets_on", "-pk"]

    def __str__(self) -> str:
        # Not its name, which would be copied to where redaction cannot reach.
        return f"on {day_label(self.meets_on)}"


class FrozenEntry(models.Model):
    """One entry of a table as it stood. Only redaction and retention ever change it."""

    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="entries")
    table = declare.neutral(models.CharField(max_length=NAME_LENGTH))
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    action = models.ForeignKey(Action, models.CASCADE, null=True, related_name="+")
    review = models.ForeignKey(Review, models.CASCADE, null=True, related_name="+")
    words = declare.personal(models.TextField(blank=True))
    content = declare.neutral(models.JSONField())  # The rest of the entry, in the product's own words.

    belongs_to = declare.EventPath(
        "event", or_else=("review__events", "action__event", "action__review__events")
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = "entry in a frozen pack"
        verbose_name_plural = "entries in frozen packs"
