"""The demo's reports to outside bodies: one that has gone, and one that is owed."""

from datetime import timedelta

from pse_reporting.accounts.models import User, today
from pse_reporting.events.models import SERIOUS_HARMS
from pse_reporting.events.visibility import overseen_by
from pse_reporting.reviews.models import OutsideReport
from pse_reporting.reviews.outside_reports.actions import owe_outside_report, record_outside_report

_BODY = "the national reporting service"


def report_to_outside_bodies(officer: User) -> None:
    newest, earlier = overseen_by(officer).filter(harm__in=SERIOUS_HARMS).order_by("-day")[:2]
    due_on = today() + timedelta(days=7)
    form = OutsideReport.Form.LFPSE
    owe_outside_report(officer=officer, event=newest, body=_BODY, form=form, due_on=due_on)
    sent = owe_outside_report(officer=officer, event=earlier, body=_BODY, form=form, due_on=today())
    record_outside_report(officer=officer, deadline=sent, sent_on=today(), reference="NRS-20417")
