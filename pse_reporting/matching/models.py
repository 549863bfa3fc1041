"""The tables of votes, weights and all that the worker derives from the events' text and terms."""

from django.db import models
from django.db.models import Q
from django.db.models.functions import Greatest, Least

from narrative.assertions import Assertion
from narrative.entities import EntityKind
from pse_reporting import declare
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Lesson, Report
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.libraries.models import Library, OutsideAction, OutsideCase
from pse_reporting.taxonomy.models import Axis

__all__ = ["Library", "OutsideAction", "OutsideCase"]


class Vote(models.Model):
    """A person's vote on two events, or a receipt's vote on a lesson. Only its day is kept."""

    voter = models.ForeignKey(User, models.PROTECT, null=True)
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    report = models.ForeignKey(Report, models.CASCADE, null=True)
    lesson = models.ForeignKey(Lesson, models.CASCADE, null=True)
    agrees = models.BooleanField()
    # The score on each axis, as the voter was shown it.
    scores = declare.neutral(models.JSONField())
    measure = declare.neutral(models.CharField(max_length=20))
    # An upgrade that changes how matches are scored sets this, until the worker has scored the pair again.
    needs_rescoring = models.BooleanField(default=False)
    day = models.DateField()
    # Its place in the order of all votes and changes of mind.
    number = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "voter", Least("event", "match"), Greatest("event", "match"), name="one_vote_a_pair"
            ),
            models.UniqueConstraint(fields=["report", "lesson"], name="one_vote_a_lesson"),
            models.CheckConstraint(
                name="vote_has_one_owner",
                condition=Q(voter__isnull=False, report=None) | Q(voter=None, report__isnull=False),
            ),
        ]


class WeightSet(models.Model):
    """The weights at one moment. Rows are only added, and the newest is in force."""

    class Cause(models.TextChoices):
        LEARNED = "learned", "Learned from votes"
        FROZEN = "frozen", "Frozen"
        RESUMED = "resumed", "Learning resumed"
        RESET = "reset", "Reset to defaults"
        ROLLED_BACK = "rolled_back", "Rolled back"

    # No time is kept, since it would date a vote from an anonymous receipt.
    day = models.DateField(null=True)
    cause = models.CharField(max_length=20, choices=Cause)
    officer = models.ForeignKey(User, models.PROTECT, null=True)
    # The weight of each axis. One that is left out has its default.
    weights = declare.neutral(models.JSONField(default=dict))
    # Whether these weights differ noticeably from those of the last move.
    moved = models.BooleanField(default=False)
    frozen = models.BooleanField(default=False)
    # Votes up to this number were set aside by a reset.
    votes_after = models.BigIntegerField(default=0)
    votes = models.PositiveIntegerField(default=0)
    voters = models.PositiveIntegerField(default=0)
    # How well these weights, and the default ones, ranked the votes that were held out of the learning.
    held_out_learned = models.FloatField(null=True)
    held_out_equal = models.FloatField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_cause_display()

    @property
    def beats_defaults(self) -> bool:
        return round(self.held_out_learned or 0, 2) > round(self.held_out_equal or 0, 2)


class Neighbour(models.Model):
    """One of the close matches that an event had when it was filed or last retagged."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="neighbours")
    other = models.ForeignKey(Event, models.CASCADE, related_name="+")
    score = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "other"], name="neighbour_once")]


class TermMatrix(models.Model):
    """For each term in use, the terms in use with the highest Lin similarity to it."""

    axis = models.OneToOneField(Axis, models.CASCADE, primary_key=True)
    # Its form is {term id: [[term id, similarity], ...]}.
    nearest = declare.neutral(models.JSONField())


class Reading(models.Model):
    """What the worker has made of an event's text. It can all be rebuilt."""

    # The edition of a reading that has yet to be made.
    OWED = 0

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="reading")
    # The edition of the suggester that it was made with.
    edition = models.PositiveIntegerField(default=OWED)
    words = declare.derived(models.BinaryField(default=b""))
    embedded_by = declare.neutral(models.TextField(blank=True))
    vector = declare.derived(models.BinaryField(default=b""))
    # The terms suggested on its untagged axes, as [[term id, confidence], ...].
    suggestions = declare.neutral(models.JSONField(default=list))
    # The edition of the entity finder that made the event's mentions.
    finder_edition = models.PositiveIntegerField(default=0)

    belongs_to = declare.EventPath("event")

    class Meta:
        indexes = [
            models.Index(fields=["edition", "-event"]),
            models.Index(fields=["finder_edition", "-event"]),
        ]


class Mention(models.Model):
    """A drug, device or condition in an event's text."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="mentions")
    kind = models.CharField(max_length=20, choices=[(kind.value, kind.title()) for kind in EntityKind])
    name = declare.derived(models.CharField(max_length=NAME_LENGTH, db_index=True))
    # The words as they stand in the report.
    words = declare.derived(models.CharField(max_length=NAME_LENGTH))
    assertion = models.CharField(
        max_length=20, choices=[(assertion.value, assertion.title()) for assertion in Assertion]
    )
    # Whether an officer has confirmed or rejected it.
    verdict = models.BooleanField(null=True, db_index=True)

    belongs_to = declare.EventPath("event")

    class Meta:
        ordering = ["kind", "name"]
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="mention_once")]


class StoredFinder(models.Model):
    """The one entity tagger. It has none of its own until a few reports have been corrected."""

    edition = models.PositiveIntegerField()
    tagger = declare.derived(models.BinaryField(default=b""))
    # Its form is [[words, kind, name], ...], with a null kind for words that were struck out.
    taught = declare.derived(models.JSONField(default=list))
    # Where the counters of the dictionary, the corrections and the changes stood when it was trained.
    dictionary = models.BigIntegerField()
    corrections = models.BigIntegerField()
    through = models.BigIntegerField()
    day = models.DateField()
    stamp = models.UUIDField()

    belongs_to = declare.NO_EVENT


class StoredSuggester(models.Model):
    """The one trained suggester, and what it was trained from."""

    stamp = models.UUIDField()
    # The format, and the states of the taxonomy and the dictionary.
    sources = declare.neutral(models.TextField())
    embedded_by = declare.neutral(models.TextField(blank=True))
    dimensions = models.PositiveIntegerField()
    # The number of the newest change that it knows.
    through = models.BigIntegerField()
    examples = models.PositiveIntegerField()
    day = models.DateField()
    # A new edition has every event's reading made again.
    edition = models.PositiveIntegerField()
    # How many examples there were when this edition began.
    edition_examples = models.PositiveIntegerField()
    # It must stay last: SQLite would page through all its megabytes to reach a column after it.
    data = declare.derived(models.BinaryField())

    belongs_to = declare.NO_EVENT


class StoredRelatedness(models.Model):
    """The one model of how closely terms go together."""

    stamp = models.UUIDField()
    data = declare.neutral(models.BinaryField())


class TextVector(models.Model):
    """The sentence model's embedding of a term's name, so that each is computed once."""

    # A hash of the model's name and the text.
    digest = declare.derived(models.CharField(primary_key=True, max_length=64))
    vector = declare.derived(models.BinaryField())

    belongs_to = declare.NO_EVENT
