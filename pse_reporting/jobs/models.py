import uuid

from django.db import models


class Counter(models.Model):
    """Counts the changes to one kind of thing, so that a job or a cache can tell that it is behind."""

    name = models.CharField(primary_key=True, max_length=50)
    value = models.BigIntegerField(default=0)
    stamp = models.UUIDField(default=uuid.uuid4)  # unlike the value, never repeats after a restore


class Job(models.Model):
    """How far one kind of background work has got, and who is doing it now."""

    name = models.CharField(primary_key=True, max_length=50)
    done = models.BigIntegerField(default=0)
    holder = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)
