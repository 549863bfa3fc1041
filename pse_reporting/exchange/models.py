from django.db import models

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Batch
from pse_reporting.limits import NAME_LENGTH


class SavedMapping(models.Model):
    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    signature = models.CharField(max_length=64, db_index=True)  # of the headings that it was made for
    mapping = models.JSONField()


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

    user = models.ForeignKey(User, models.PROTECT, related_name="uploads")
    name = models.CharField(max_length=NAME_LENGTH)
    data = models.BinaryField()  # emptied once it is imported
    mapping = models.JSONField()
    state = models.CharField(max_length=20, choices=State, default=State.MAPPING, db_index=True)
    progress = models.TextField(blank=True)
    problems = models.JSONField(default=list)
    summary = models.JSONField(default=dict)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    @property
    def is_busy(self) -> bool:
        return self.state in self.OWED
