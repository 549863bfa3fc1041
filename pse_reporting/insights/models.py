"""What Patterns stores: bed-days, clusters, retaggings, factor maps and the trained recommender."""

from django.db import models

from pse_reporting import declare
from pse_reporting.accounts.models import Unit, User
from pse_reporting.events.models import Annotation, Event
from pse_reporting.insights.briefings.models import FrozenEntry, Meeting
from pse_reporting.reviews.models import Review
from pse_reporting.taxonomy.models import Axis, Term

__all__ = ["FrozenEntry", "Meeting"]


class BedDays(models.Model):
    """How many beds one unit had occupied, summed over the days of one month."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="bed_days")
    month = models.DateField()  # This is the month's first day.
    count = models.PositiveIntegerField()

    class Meta:
        ordering = ["month", "unit_id"]
        constraints = [models.UniqueConstraint(fields=["unit", "month"], name="bed_days_once")]


class Cluster(models.Model):
    """Similar events that grew beyond chance.

    It holds only ids and dates. Each officer's figures are worked out from the events that they may see.
    """

    found_on = models.DateField()
    growing_on = models.DateField()  # This is the last day on which it was beyond chance.
    watchers = models.ManyToManyField(User, related_name="watched_clusters")
    reviews = models.ManyToManyField(Review, related_name="clusters")

    class Meta:
        ordering = ["-growing_on", "-pk"]

    def __str__(self) -> str:
        return f"found on {self.found_on:%d %b %Y}"


class Member(models.Model):
    """An event of a cluster, and what has been decided about it."""

    class Role(models.TextChoices):
        EARLIER = "earlier"  # It is like the others, but from before the rise.
        NEW = "new"
        REVIEWED = "reviewed"
        DISMISSED = "dismissed"

    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="members")
    event = models.ForeignKey(Event, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cluster", "event"], name="member_once")]


class Retagging(models.Model):
    """A group's new tag, with what is needed to take it back. It waits while its term is only a draft."""

    officer = models.ForeignKey(User, models.PROTECT)
    day = models.DateField()
    term = models.ForeignKey(Term, models.SET_NULL, null=True)  # A discarded draft leaves none.
    events = models.ManyToManyField(Event, related_name="+")
    waiting = models.BooleanField(default=False)
    added = models.ManyToManyField(Annotation, related_name="+")
    removed = models.ManyToManyField(Annotation, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"as {self.term or 'a term that was discarded'}"


class FactorMap(models.Model):
    """Two axes whose edges the worker keeps current."""

    source = models.ForeignKey(Axis, models.CASCADE, related_name="+")
    target = models.ForeignKey(Axis, models.CASCADE, related_name="+")
    learned_on = models.DateField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["source", "target"], name="map_once")]

    def __str__(self) -> str:
        return f"“{self.source}” and “{self.target}”"


class Edge(models.Model):
    """Two terms that go together, with how strongly by each of three models.

    Its figures are of the whole installation. Each user's counts come from the events that they may see.
    """

    map = models.ForeignKey(FactorMap, models.CASCADE, related_name="edges")
    source = models.ForeignKey(Term, models.CASCADE, related_name="+")
    target = models.ForeignKey(Term, models.CASCADE, related_name="+")
    noisy_or = models.FloatField()
    low = models.FloatField()  # With `high`, this is the interval of the noisy-OR's figure.
    high = models.FloatField()
    logistic = models.FloatField()
    naive_bayes = models.FloatField()
    flaw = declare.neutral(models.CharField(max_length=20, blank=True))
    verdict = models.BooleanField(null=True)  # An officer gives it, and it outlasts retraining.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "target"], name="edge_once")]

    def __str__(self) -> str:
        return f"{self.source} and {self.target}"

    @property
    def is_shown(self) -> bool:
        """An officer's verdict overrules the checks."""
        if self.verdict is not None:
            return self.verdict
        return not self.flaw


class StoredRecommender(models.Model):
    """The one trained recommender. Its stamp changes with each training."""

    stamp = models.UUIDField()
    data = declare.derived(models.BinaryField())
    keys = declare.neutral(models.JSONField())  # They name the remedies that it was trained with.

    belongs_to = declare.NO_EVENT
