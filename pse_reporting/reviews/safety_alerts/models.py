"""Safety alerts, and the flags on later events that are like one."""

from django.db import models

from pse_reporting import declare
from pse_reporting.accounts.models import User
from pse_reporting.events.models import TEXT_LIMIT, Event
from pse_reporting.limits import NAME_LENGTH, SEARCH_LENGTH
from pse_reporting.taxonomy.models import Term


class SafetyAlert(models.Model):
    """A national alert or a maker's notice. An `Alert` is another thing, which tells of serious harm."""

    title = declare.personal(models.CharField(max_length=NAME_LENGTH))
    issuer = declare.personal(models.CharField(max_length=NAME_LENGTH, blank=True))
    reference = declare.personal(models.CharField(max_length=NAME_LENGTH, blank=True))
    text = declare.personal(models.TextField(validators=[TEXT_LIMIT]))
    # Events are compared with these three, since most of a notice is instructions and addresses.
    hazard = declare.personal(models.TextField(max_length=SEARCH_LENGTH))
    names = declare.personal(models.JSONField(default=list, blank=True))  # Of products, models or batches.
    terms = models.ManyToManyField(Term, blank=True, related_name="+")
    is_watched = models.BooleanField(default=True)
    # It grows at each edit. The worker looks at every later event again until it has caught up with that.
    version = models.PositiveIntegerField(default=0)
    flagged_for_version = models.PositiveIntegerField(default=0)
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    added_on = models.DateField()
    closed_on = models.DateField(null=True, blank=True)

    belongs_to = declare.NO_EVENT

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title


class AlertFlag(models.Model):
    """An event that is like an alert, and was reported on or after the day that the alert was added."""

    safety_alert = models.ForeignKey(SafetyAlert, models.CASCADE, related_name="flags")
    event = models.ForeignKey(Event, models.CASCADE, related_name="alert_flags")
    # An officer has found it unrelated. The row stays, so that the worker does not flag it again.
    is_dismissed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "safety_alert"], name="alert_flag_once")]
