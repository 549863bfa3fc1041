"""The rules that send events to specialists, what they have sent, and the terms that go to an officer."""

from django.db import models

from pse_reporting import declare
from pse_reporting.accounts.models import Division, Site, SpecialistTeam, Unit, User
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.models import Term


class RoutingRule(models.Model):
    """An event must meet each condition that is set. Sites, divisions and units are one condition."""

    name = declare.neutral(models.CharField(max_length=NAME_LENGTH))
    team = models.ForeignKey(SpecialistTeam, models.CASCADE, related_name="rules")
    terms = models.ManyToManyField(Term, related_name="+", blank=True)
    kinds = declare.neutral(models.JSONField(default=list, blank=True))
    least_harm = declare.neutral(models.CharField(max_length=20, blank=True))
    sites = models.ManyToManyField(Site, related_name="routing_rules", blank=True)
    divisions = models.ManyToManyField(Division, related_name="routing_rules", blank=True)
    units = models.ManyToManyField(Unit, related_name="routing_rules", blank=True)
    active = models.BooleanField(default=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name


class Referral(models.Model):
    """An event that was sent to a team. Its members see it for as long as they are members.

    It keeps days and no times, since it can follow from an anonymous report.
    """

    event = models.ForeignKey("events.Event", models.CASCADE, related_name="referrals")
    team = models.ForeignKey(SpecialistTeam, models.CASCADE, related_name="referrals", db_index=False)
    sent_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # None for a rule
    sent_on = models.DateField()
    handed_back_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    handed_back_on = models.DateField(null=True)
    # An officer has taken it back. The row stays, so that no rule sends the event there again.
    withdrawn = models.BooleanField(default=False)

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["team", "event"], name="referral_once")]


class TermMark(models.Model):
    """Whether a term, with all under it, always goes to an officer. Any row settles the starter's offer."""

    term = models.OneToOneField(Term, models.CASCADE, related_name="mark")
    always_to_officer = models.BooleanField()
