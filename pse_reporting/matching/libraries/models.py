"""Libraries, and the outside cases in them. An outside case is never an event."""

from dataclasses import dataclass
from typing import ClassVar

from django.db import models
from django.db.models import F, Q
from django.utils.text import Truncator

from pse_reporting import declare
from pse_reporting.limits import CREDIT_LENGTH, LINK_LENGTH, NAME_LENGTH

_HEADING_LENGTH = 90


class Library(models.Model):
    """A named collection from one source."""

    # The edition of a library whose first load has not finished, or that is being removed.
    HIDDEN = 0

    name = declare.neutral(models.CharField(max_length=NAME_LENGTH))
    source = declare.neutral(models.CharField(max_length=CREDIT_LENGTH, blank=True))
    terms_of_use = declare.neutral(models.CharField(max_length=CREDIT_LENGTH, blank=True))
    # Each load makes a new edition.
    edition = models.PositiveIntegerField(default=HIDDEN)
    loaded_on = models.DateField(null=True)
    case_count = models.PositiveIntegerField(default=0)
    # What all of its cases were read with. It is blank until the worker has read the newest edition.
    read_with = declare.neutral(models.CharField(max_length=NAME_LENGTH, blank=True))

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "libraries"

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class OutsideAction:
    """A corrective action that came with a shared lesson. Only one that was done has a verdict."""

    DONE: ClassVar = "done"
    NOT_DONE: ClassVar = "not_done"
    DROPPED: ClassVar = "dropped"

    title: str
    strength: str
    state: str
    verdict: str | None = None
    # The rate after it over the rate before, with its 95% interval.
    ratio: float | None = None
    low: float | None = None
    high: float | None = None


class OutsideCaseQuerySet(models.QuerySet["OutsideCase"]):
    def shown(self) -> "OutsideCaseQuerySet":
        """Those of their library's present edition."""
        is_kept = Q(dropped_in=None) | Q(dropped_in__gt=F("library__edition"))
        return self.filter(is_kept, added_in__lte=F("library__edition"))


class OutsideCase(models.Model):
    """A case or a lesson from somewhere else. Its words are that source's, so nothing here edits them."""

    TEXT_FIELDS = ("title", "what_happened", "what_was_done", "what_helped")

    library = models.ForeignKey(Library, models.CASCADE, related_name="cases")
    # The editions that have it. A load writes the next edition bit by bit, and then one update shows it.
    added_in = models.PositiveIntegerField()
    dropped_in = models.PositiveIntegerField(null=True)
    # A digest of all that the file said of it, by which a later load knows that it is unchanged.
    digest = declare.neutral(models.CharField(max_length=64))
    # The worker fills in this field and the last four.
    read_with = declare.neutral(models.CharField(max_length=NAME_LENGTH, blank=True))

    reference = declare.neutral(models.CharField(max_length=NAME_LENGTH))
    year = models.PositiveSmallIntegerField(null=True)
    # It is in the source's own words, since the source has its own scale.
    harm = declare.neutral(models.TextField(blank=True))
    title = declare.neutral(models.TextField(blank=True))
    what_happened = declare.neutral(models.TextField(blank=True))
    what_was_done = declare.neutral(models.TextField(blank=True))
    what_helped = declare.neutral(models.TextField(blank=True))
    link = declare.neutral(models.CharField(max_length=LINK_LENGTH, blank=True))
    # Where the source itself had it from.
    credit = declare.neutral(models.TextField(blank=True))
    # Each has the fields of an `OutsideAction`.
    actions = declare.neutral(models.JSONField(default=list))
    # Its form is [[the source's axis, [a name of the category, ...]], ...], with the most exact name first.
    categories = declare.neutral(models.JSONField(default=list))

    term_ids = declare.neutral(models.JSONField(default=list))
    # The terms suggested on its untagged axes, as [[term id, confidence], ...].
    suggestions = declare.neutral(models.JSONField(default=list))
    words = declare.neutral(models.BinaryField(default=b""))
    vector = declare.neutral(models.BinaryField(default=b""))

    objects = OutsideCaseQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        words = " ".join((self.title or self.what_happened).split(maxsplit=_HEADING_LENGTH))
        return Truncator(words).chars(NAME_LENGTH if self.title else _HEADING_LENGTH) or self.reference

    @property
    def matched_text(self) -> str:
        """What was done is left out, or two cases would match because both led to a new policy."""
        return "\n".join(filter(None, [self.title, self.what_happened]))

    @property
    def actions_taken(self) -> list[OutsideAction]:
        return [OutsideAction(**fields) for fields in self.actions]

    @property
    def has_something_to_teach(self) -> bool:
        return bool(self.what_helped or self.what_was_done or self.actions)
