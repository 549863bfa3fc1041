"""Counters, the progress and failures of jobs, and the forms that have been sent."""

import uuid

from django.db import models

from pse_reporting import declare


class Counter(models.Model):
    """Counts the changes to one kind of thing, so that a job or a cache can tell that it is behind."""

    name = declare.neutral(models.CharField(primary_key=True, max_length=50))
    value = models.BigIntegerField(default=0)
    stamp = models.UUIDField(default=uuid.uuid4)  # unlike the value, never repeats after a restore


class Job(models.Model):
    """How far one kind of background work has got, and who is doing it now."""

    name = declare.neutral(models.CharField(primary_key=True, max_length=50))
    done = models.BigIntegerField(default=0)
    holder = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)


class Failure(models.Model):
    """One item that a job could not do. It has no time, which could date an anonymous report."""

    job = declare.neutral(models.CharField(max_length=50))
    item = models.BigIntegerField()  # the id of the row that the job was working on
    # Its kind alone, since its message can quote a report.
    error = declare.neutral(models.CharField(max_length=100))

    class Meta:
        ordering = ["job", "item"]
        constraints = [models.UniqueConstraint(fields=["job", "item"], name="failure_once")]


class SentForm(models.Model):
    """A form that is being dealt with, or has been. Only the browser that sent it can tell what it was."""

    key = models.UUIDField(primary_key=True)  # stands for the form with its answers
    form = models.UUIDField(db_index=True)  # stands for the form, whatever its answers
    week = models.DateField(db_index=True)  # its Monday; anything finer could date an anonymous reporter
    # Encrypted, and null until the form has been dealt with.
    outcome = declare.neutral(models.BinaryField(null=True))
