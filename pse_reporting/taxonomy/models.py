"""The stored taxonomy, its releases, and what is attached to its terms."""

from typing import Any, ClassVar, Self

from django.db import models
from django.db.models.functions import Lower

from narrative.dictionary import MAX_ENTRY_LENGTH
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, AxisKind
from ontology.questionnaires import values as asked
from pse_reporting import declare
from pse_reporting.accounts.models import Unit, User

ROWS_AN_INSERT = 500


class Published(models.Manager[Any]):
    """Leaves out the rows that are only in the draft."""

    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(published=True)


class Drafted(models.Model):
    """`objects` are the published rows. A row's unpublished changes wait in `draft`."""

    published = models.BooleanField(default=True)
    draft = declare.neutral(models.JSONField(null=True, blank=True))
    accepted = models.BooleanField(default=True)  # False while only an import has vouched for it

    objects: ClassVar[models.Manager[Self]] = Published()
    everything: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def show_draft(self) -> None:
        """Put the unpublished changes into this instance's fields. Nothing is saved."""
        for name, value in (self.draft or {}).items():
            setattr(self, name, value)


class Axis(Drafted):
    """A stored `ontology.Axis`."""

    name = declare.neutral(models.CharField(max_length=MAX_CODE_LENGTH, unique=True))
    kind = declare.neutral(models.CharField(max_length=20, default=AxisKind.SUBJECT.value))
    question = declare.neutral(models.TextField(blank=True))

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        """What staff see. Files, the API and a curator's pages use `name`."""
        return self.question or self.name


class Term(Drafted):
    """A stored `ontology.Term`. Its parents and its replacement are codes on the same axis."""

    axis = models.ForeignKey(Axis, models.PROTECT, related_name="terms")
    code = declare.neutral(models.CharField(max_length=MAX_CODE_LENGTH))
    label = declare.neutral(models.CharField(max_length=MAX_LABEL_LENGTH))
    parents = declare.neutral(models.JSONField(default=list))
    definition = declare.neutral(models.TextField(blank=True))
    synonyms = declare.neutral(models.JSONField(default=list))
    hint = declare.neutral(models.TextField(blank=True))
    solutions = declare.neutral(models.JSONField(default=list))
    retired = models.BooleanField(default=False)
    replaced_by = declare.neutral(models.CharField(max_length=MAX_CODE_LENGTH, blank=True))
    units = models.ManyToManyField(Unit, related_name="terms")  # their events get this term

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["axis", "code"], name="term_code")]

    def __str__(self) -> str:
        return self.label


class Release(models.Model):
    """One publication of changes to the taxonomy, with what it takes to roll them back."""

    curator = models.ForeignKey(User, models.PROTECT, null=True)  # None for a command
    day = models.DateField()
    note = declare.neutral(models.TextField(blank=True))
    added = models.PositiveIntegerField()
    changed = models.PositiveIntegerField()
    undo = declare.neutral(models.JSONField())  # by axis: what it and the changed terms were before

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.added} added and {self.changed} changed, on {self.day:%d %b %Y}"


class Proposal(models.Model):
    """A term that a member of staff missed."""

    user = models.ForeignKey(User, models.CASCADE)
    axis = models.ForeignKey(Axis, models.CASCADE)
    label = declare.personal(models.CharField(max_length=MAX_LABEL_LENGTH))
    reason = declare.personal(models.CharField(max_length=1_000, blank=True))

    belongs_to = declare.NO_EVENT

    class Meta:
        ordering = ["pk"]


class Crosswalk(models.Model):
    """A stored `ontology.crosswalks.Correspondence`."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="crosswalks")
    match = declare.neutral(models.CharField(max_length=20))
    system = declare.neutral(models.CharField(max_length=MAX_LABEL_LENGTH))
    target = declare.neutral(models.CharField(max_length=MAX_LABEL_LENGTH))
    target_label = declare.neutral(models.CharField(max_length=MAX_LABEL_LENGTH, blank=True))
    source = declare.neutral(models.CharField(max_length=MAX_LABEL_LENGTH, blank=True))

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["term", "system", "target"], name="crosswalk_once")]


class QuestionSet(models.Model):
    """A stored `ontology.questionnaires.QuestionSet`. Every change to it raises its version."""

    key = declare.neutral(models.CharField(max_length=asked.MAX_KEY_LENGTH, unique=True))
    name = declare.neutral(models.CharField(max_length=MAX_LABEL_LENGTH))
    description = declare.neutral(models.TextField(blank=True))
    url = declare.neutral(models.CharField(max_length=asked.MAX_TEXT_LENGTH, blank=True))
    applies = declare.neutral(models.JSONField(default=dict, blank=True))
    on_request = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class QuestionGroup(models.Model):
    """A stored `ontology.questionnaires.Group`."""

    question_set = models.ForeignKey(QuestionSet, models.CASCADE, related_name="groups")
    link_id = declare.neutral(models.CharField(max_length=asked.MAX_LINK_ID_LENGTH))
    title = declare.neutral(models.CharField(max_length=asked.MAX_TEXT_LENGTH, blank=True))
    applies = declare.neutral(models.JSONField(default=dict, blank=True))
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["question_set", "link_id"], name="group_link_once")]

    def __str__(self) -> str:
        return self.title


class Question(models.Model):
    """One wording of a stored `ontology.questionnaires.Question`.

    Once it has answers, a change to its meaning makes a new row with the same link id, and marks this one
    as replaced. So each answer keeps the question as it was asked.
    """

    question_set = models.ForeignKey(QuestionSet, models.PROTECT, related_name="questions")
    group = models.ForeignKey(QuestionGroup, models.SET_NULL, null=True, blank=True, related_name="questions")
    link_id = declare.neutral(models.CharField(max_length=asked.MAX_LINK_ID_LENGTH))
    position = models.PositiveIntegerField(default=0)
    # The one term that its set applied to when it was added, if there was just one. It heads its column.
    term = models.ForeignKey(Term, models.PROTECT, null=True, blank=True, related_name="questions")

    text = declare.neutral(models.CharField(max_length=asked.MAX_TEXT_LENGTH))
    type = declare.neutral(models.CharField(max_length=20, default=asked.AnswerType.TEXT.value))
    choices = declare.neutral(models.JSONField(default=list, blank=True))  # their labels
    choice_codes = declare.neutral(models.JSONField(default=dict, blank=True))  # {label: [code, system]}
    help = declare.neutral(models.TextField(blank=True))
    unit = declare.neutral(models.CharField(max_length=asked.MAX_UNIT_LENGTH, blank=True))
    whole_number = models.BooleanField(default=False)
    asked_of = declare.neutral(models.CharField(max_length=20, default=asked.AskedOf.REPORTER.value))
    required = models.BooleanField(default=False)  # before closing
    prefill = declare.neutral(models.CharField(max_length=asked.MAX_KEY_LENGTH, blank=True))
    applies = declare.neutral(models.JSONField(default=dict, blank=True))

    since_version = models.PositiveIntegerField(default=1)  # of its set
    retired = models.BooleanField(default=False)  # It is no longer asked.
    replaced = models.BooleanField(default=False)  # It is retired, and a later wording has its link id.

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["question_set", "link_id"],
                condition=models.Q(replaced=False),
                name="question_link_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.term or self.question_set}: {self.text}"

    def as_value(self) -> asked.Question:
        choices = [asked.Choice(label, *self.choice_codes.get(label, ())) for label in self.choices]
        return asked.Question(
            link_id=self.link_id,
            text=self.text,
            type=asked.AnswerType(self.type),
            choices=tuple(choices),
            help=self.help,
            unit=self.unit,
            whole_number=self.whole_number,
            asked_of=asked.AskedOf(self.asked_of),
            required=self.required,
            prefill=self.prefill,
            applies=asked.Applies.of(self.applies),
        )


class Regrouping(models.Model):
    """A move or merge. It changes what older events count under, so their lists mention it."""

    day = models.DateField()
    description = declare.neutral(models.TextField())
    affects = models.ManyToManyField(Term, related_name="regroupings")
    # Set where it says that this term is merged, retired or offered. The next such change replaces it.
    status_of = models.ForeignKey(Term, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]


class DictionaryEntry(models.Model):
    """A stored `narrative.dictionary.Entry`."""

    written = declare.neutral(models.CharField(max_length=MAX_ENTRY_LENGTH, unique=True))
    means = declare.neutral(models.TextField(blank=True))
    kind = declare.neutral(models.CharField(max_length=20))

    class Meta:
        ordering = [Lower("written")]

    def __str__(self) -> str:
        return self.written


class StarterItem(models.Model):
    """Something of the starter's that this installation has had its chance of, once and for all."""

    class Kind(models.TextChoices):
        ENTRY = "entry"
        TERM = "term"
        SYNONYM = "synonym"
        QUESTIONS = "questions"

    kind = models.CharField(max_length=20, choices=Kind)
    # An entry as it is written, a term's code, or a code and one of its synonyms.
    key = declare.neutral(models.CharField(max_length=MAX_ENTRY_LENGTH))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="starter_item_once")]
