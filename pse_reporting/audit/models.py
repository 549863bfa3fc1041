from django.db import models


class Entry(models.Model):
    """Who did what to which row. It holds no values, so nothing here ever needs erasing."""

    at = models.DateTimeField(auto_now_add=True)
    actor_id = models.BigIntegerField(null=True)
    verb = models.CharField(max_length=50)
    subject_type = models.CharField(max_length=50)
    subject_id = models.CharField(max_length=50)
    fields = models.JSONField(default=list)
    number = models.BigIntegerField(null=True, unique=True)  # its place in the chain, once it is sealed
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["subject_type", "subject_id"]),
            models.Index(fields=["actor_id", "-id"]),
            models.Index(fields=["verb", "-id"]),
        ]


class Detail(models.Model):
    """An entry in words, with old values and reasons. Unlike the entry, it can be erased."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="detail")
    text = models.TextField()
