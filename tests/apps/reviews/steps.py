"""Short ways to take the steps that many tests of events and reviews need."""

from datetime import timedelta

from pse_reporting.accounts.models import today
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.investigations.signing_off import sign_off
from pse_reporting.reviews.triage.updating import update_event


def ago(days):
    return today() - timedelta(days=days)


def change(user, event, reason="New findings", **changes):
    update_event(user=user, event=event, changes=changes, reason=reason)


def messages_to(event):
    return [message.text for message in event.report.messages.all()]


def review_of(*events, lead):
    return start_review(user=lead, title="A review", kind="huddle", events=events)


def edit_review(user, review, **changes):
    update_review(user=user, review=review, changes=changes, version=None, confirmed=True)


def finish_review(officer, review, outcome="New rails are on order"):
    edit_review(officer, review, findings="No rails")
    sign_off(officer=officer, review=review, version=None, outcome=outcome)
