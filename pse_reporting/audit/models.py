"""The entries of the audit log, and their erasable details."""

from django.db import models

from pse_reporting import declare


class Entry(models.Model):
    """Who did what to which row. It holds no values, so nothing here ever needs erasing."""

    at = models.DateTimeField(auto_now_add=True)
    actor_id = models.BigIntegerField(null=True)
    verb = declare.neutral(models.CharField(max_length=50))
    subject_type = declare.neutral(models.CharField(max_length=50))
    subject_id = declare.neutral(models.CharField(max_length=50))
    fields = declare.neutral(models.JSONField(default=list))
    number = models.BigIntegerField(null=True, unique=True)  # its place in the chain, once it is sealed
    digest = declare.neutral(models.CharField(max_length=64, blank=True))

    class Meta:
        indexes = [
            models.Index(fields=["subject_type", "subject_id"]),
            models.Index(fields=["actor_id", "-id"]),
            models.Index(fields=["verb", "-id"]),
        ]


class Detail(models.Model):
    """An entry in words, with old values and reasons. Unlike the entry, it can be erased."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="detail")
    text = declare.personal(models.TextField())

    belongs_to = declare.NO_EVENT
