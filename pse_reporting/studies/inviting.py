"""The notice that invites a rater to a study."""

from django.db.models import QuerySet

from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.models import Notice
from pse_reporting.notices.notifying import notify
from pse_reporting.studies.models import Rater, Study


def send_invitation(rater: Rater) -> None:
    subject = "cases" if rater.study.is_of_cases else "pairs of terms"
    text = f"You are invited to rate {subject} for a study."
    notify([rater.user], f"rater {rater.pk}", text, Link(Page.RATING, rater.study_id))


def withdraw_invitation(rater: Rater) -> None:
    _invitations_to(rater.study).filter(user=rater.user).delete()


def withdraw_unread_invitations(study: Study) -> None:
    _invitations_to(study).filter(read=False).delete()


def _invitations_to(study: Study) -> QuerySet[Notice]:
    return Notice.objects.filter(path=Link(Page.RATING, study.pk).path())
