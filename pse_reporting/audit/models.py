from django.db import models


class Entry(models.Model):
    """Who did what to which row. It holds no values, so nothing here ever needs erasing."""

    at = models.DateTimeField(auto_now_add=True)
    actor_id = models.BigIntegerField(null=True)
    verb = models.CharField(max_length=50)
    subject_type = models.CharField(max_length=50)
    subject_id = models.CharField(max_length=50)
    fields = models.JSONField(default=list)
