from django.db import models
from django.db.models.functions import Lower

from narrative.dictionary import MAX_ENTRY_LENGTH
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, AxisKind
from pse_reporting.accounts.models import Unit


class Axis(models.Model):
    name = models.CharField(max_length=MAX_CODE_LENGTH, unique=True)
    kind = models.CharField(max_length=20, default=AxisKind.SUBJECT.value)
    question = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Term(models.Model):
    """A stored `ontology.Term`. Its parents and its replacement are codes on the same axis."""

    axis = models.ForeignKey(Axis, models.PROTECT, related_name="terms")
    code = models.CharField(max_length=MAX_CODE_LENGTH)
    label = models.CharField(max_length=MAX_LABEL_LENGTH)
    parents = models.JSONField(default=list)
    definition = models.TextField(blank=True)
    synonyms = models.JSONField(default=list)
    hint = models.TextField(blank=True)
    solutions = models.JSONField(default=list)
    retired = models.BooleanField(default=False)
    replaced_by = models.CharField(max_length=MAX_CODE_LENGTH, blank=True)
    units = models.ManyToManyField(Unit, related_name="terms")  # their events get this term

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["axis", "code"], name="term_code")]

    def __str__(self) -> str:
        return self.label


class Question(models.Model):
    """Asked, optionally, when its term or one under it is chosen."""

    term = models.ForeignKey(Term, models.PROTECT, related_name="questions")
    text = models.CharField(max_length=MAX_LABEL_LENGTH)
    choices = models.JSONField(default=list, blank=True)  # with none, the answer is typed
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["term", "text"],
                name="question_once",
                violation_error_message="The term already has this question.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.term}: {self.text}"


class Regrouping(models.Model):
    """A move or merge. It changes what older events count under, so their lists mention it."""

    day = models.DateField()
    description = models.TextField()
    affects = models.ManyToManyField(Term, related_name="regroupings")

    class Meta:
        ordering = ["-pk"]


class DictionaryEntry(models.Model):
    """A stored `narrative.dictionary.Entry`."""

    written = models.CharField(max_length=MAX_ENTRY_LENGTH, unique=True)
    means = models.TextField(blank=True)
    kind = models.CharField(max_length=20)

    class Meta:
        ordering = [Lower("written")]
