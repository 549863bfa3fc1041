"""Uploads, saved mappings, and what imports leave waiting for an administrator or an account."""

import hashlib
import json

from django.db import models

from ontology.tables import TableFile
from pse_reporting import declare
from pse_reporting.accounts.models import Site, Unit, User
from pse_reporting.events.models import Batch, Event
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.models import Term


class SavedMapping(models.Model):
    """How a file was mapped, for the next one with the same headings. One with no user is everyone's."""

    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    name = declare.neutral(models.CharField(max_length=NAME_LENGTH))
    # A digest of the headings that it was made for.
    signature = declare.neutral(models.CharField(max_length=64, db_index=True))
    mapping = declare.neutral(models.JSONField())


class Upload(models.Model):
    """An import that was started in the browser. The worker does whatever its state says is owed."""

    class State(models.TextChoices):
        MAPPING = "mapping", "Waiting to be mapped"
        CHECKING = "checking", "Checking"
        REFUSED = "refused", "The file has problems"
        CHECKED = "checked", "Checked, and ready to import"
        IMPORTING = "importing", "Importing"
        DONE = "done", "Imported"
        UNDOING = "undoing", "Undoing"
        UNDONE = "undone", "Undone"

    OWED = (State.CHECKING, State.IMPORTING, State.UNDOING)
    OPEN = (State.MAPPING, State.REFUSED, State.CHECKED)  # It can still be mapped again or discarded.

    user = models.ForeignKey(User, models.PROTECT, related_name="uploads")
    name = declare.personal(models.CharField(max_length=NAME_LENGTH))
    data = declare.personal(models.BinaryField())  # It is emptied once it is imported.
    encoding = declare.neutral(models.CharField(max_length=40, blank=True))  # It is blank unless chosen.
    mapping = declare.neutral(models.JSONField())
    state = models.CharField(max_length=20, choices=State, default=State.MAPPING, db_index=True)
    problems = declare.personal(models.JSONField(default=list))
    summary = declare.personal(models.JSONField(default=dict))
    batch = models.ForeignKey(Batch, models.PROTECT, null=True)
    tries = models.PositiveSmallIntegerField(default=0)  # The worker's tries at what is owed.
    created_at = models.DateTimeField(auto_now_add=True)

    belongs_to = declare.NO_EVENT

    class Meta:
        ordering = ["-pk"]

    def file(self) -> TableFile:
        return TableFile(bytes(self.data), self.encoding)

    @property
    def is_busy(self) -> bool:
        return self.state in self.OWED

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN

    @property
    def has_summary(self) -> bool:
        return self.state in (self.State.CHECKED, self.State.DONE)

    @property
    def mapping_digest(self) -> str:
        """A page sends this back, so that its answers apply only to the mapping which it showed."""
        choices = json.dumps([self.mapping, self.encoding], sort_keys=True)
        return hashlib.sha256(choices.encode()).hexdigest()


class Stage(models.TextChoices):
    """Of an import. They come in this order."""

    CHECKING = "checking", "Checking the rows"
    WRITING = "writing", "Storing the reports"
    LEARNING = "learning", "Learning from their terms"
    READING = "reading", "Reading the reports"


class UploadProgress(models.Model):
    """How far the worker has got. In the upload's own row, each step would have SQLite rewrite the file."""

    upload = models.OneToOneField(Upload, models.CASCADE, primary_key=True, related_name="+")
    started_at = models.DateTimeField()
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.CHECKING)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)


class Addition(models.Model):
    """A site, a unit or a term that came with an import, and that no administrator has accepted."""

    batch = models.ForeignKey(Batch, models.PROTECT, null=True)  # It is None once its import is gone.
    site = models.OneToOneField(Site, models.CASCADE, null=True, related_name="+")
    unit = models.OneToOneField(Unit, models.CASCADE, null=True, related_name="+")
    term = models.OneToOneField(Term, models.CASCADE, null=True, related_name="+")
    declined = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]


class AwaitedExclusion(models.Model):
    """An imported event is to be kept from someone who has no account here yet."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    username = declare.neutral(models.CharField(max_length=NAME_LENGTH))
