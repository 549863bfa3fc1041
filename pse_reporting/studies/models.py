"""The tables of studies, their pairs, their raters and the ratings."""

from django.db import models

from pse_reporting import declare
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.models import Term


class Relevance(models.IntegerChoices):
    IRRELEVANT = 1, "Irrelevant"
    SOMEWHAT_IRRELEVANT = 2, "Somewhat irrelevant"
    RELEVANT = 3, "Relevant"
    HIGHLY_RELEVANT = 4, "Highly relevant"


class Study(models.Model):
    """An expert review of cases, or a study of term pairs."""

    class Kind(models.TextChoices):
        CASES = "cases", "Cases: how relevant is one to another?"
        SIMILARITY = "similarity", "Similarity: how alike are two terms?"
        RELATEDNESS = "relatedness", "Relatedness: how closely do two terms go together?"

    kind = models.CharField(max_length=20, choices=Kind, default=Kind.CASES)
    # The time that a rater has for each pair of terms.
    seconds = models.FloatField(null=True)
    title = declare.personal(models.CharField(max_length=NAME_LENGTH))
    owner = models.ForeignKey(User, models.PROTECT)
    methods = declare.neutral(models.JSONField())
    # The axes that cases are compared on. An empty list means all of them.
    axes = declare.neutral(models.JSONField(default=list))
    opened_on = models.DateField()
    closed_on = models.DateField(null=True)
    counted_as_votes = models.BooleanField(default=False)

    belongs_to = declare.NO_EVENT

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def is_of_cases(self) -> bool:
        return self.kind == self.Kind.CASES


class Pair(models.Model):
    """Two cases, or two terms, to be judged, with their scores as they stood when the study opened."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="pairs")
    query = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    first = models.ForeignKey(Term, models.PROTECT, null=True, related_name="+")
    second = models.ForeignKey(Term, models.PROTECT, null=True, related_name="+")
    practice = models.BooleanField(default=False)
    # The score by each of the study's methods.
    scores = declare.neutral(models.JSONField(default=dict))
    # The usual ranking's score on each axis, for counting a rating as a vote.
    axis_scores = declare.neutral(models.JSONField(default=dict))
    consensus = models.PositiveSmallIntegerField(choices=Relevance, null=True)

    class Meta:
        ordering = ["query_id", "match_id", "pk"]


class Rater(models.Model):
    """A person who has been invited to a study."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="raters")
    user = models.ForeignKey(User, models.PROTECT)
    # The seed of the random order in which they see the pairs.
    seed = models.UUIDField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="rater_once")]

    def __str__(self) -> str:
        return str(self.user)


class Rating(models.Model):
    rater = models.ForeignKey(Rater, models.CASCADE, related_name="ratings")
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="ratings")
    # The relevance of a case, or a place on the scale for terms. It is None if the time ran out.
    value = models.PositiveSmallIntegerField(null=True)
    latency_ms = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rater", "pair"], name="rating_once")]

    def __str__(self) -> str:
        return f"by {self.rater}"
