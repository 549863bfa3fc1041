"""Notices, what is kept of pruned ones, and how each person's mail is faring."""

import hashlib

from django.db import models

from pse_reporting import declare
from pse_reporting.accounts.models import User


class Notice(models.Model):
    """A fixed sentence and a link. It holds nothing of a report, and no time that could date one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    # This stands for its cause, so that a job that runs twice tells once.
    key = declare.neutral(models.CharField(max_length=100))
    text = declare.neutral(models.CharField(max_length=200))
    # The mail says this instead, where the text is only for someone who has signed in.
    mailed_text = declare.neutral(models.CharField(max_length=200, blank=True, default=""))
    path = declare.neutral(models.CharField(max_length=200))
    urgent = models.BooleanField(default=False)  # mailed at once, and not in the daily digest
    day = models.DateField()
    read = models.BooleanField(default=False)
    mail_owed = models.BooleanField(default=False, db_index=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="notice_once")]
        indexes = [models.Index(fields=["user", "read"], name="notice_by_read")]


class PrunedNotice(models.Model):
    """All that is kept of an old notice: enough that a cause which still holds does not send it again."""

    digest = models.BigIntegerField(primary_key=True)

    @staticmethod
    def digest_of(notice: Notice) -> int:
        hashed = hashlib.blake2b(f"{notice.user_id} {notice.key}".encode(), digest_size=8)
        return int.from_bytes(hashed.digest(), signed=True)


class Mailbox(models.Model):
    """When one person last had a digest, and when mail that failed is to be tried again."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    digest_on = models.DateField(null=True)
    failures = models.PositiveIntegerField(default=0)
    last_failure = declare.neutral(models.CharField(max_length=200, default=""))
    retry_at = models.DateTimeField(null=True)  # for the digest
    urgent_retry_at = models.DateTimeField(null=True)
