"""The cast's password, and short ways to do what many tests need done first."""

from pse_reporting.accounts.models import today
from pse_reporting.privacy.redaction import look_for, redact
from pse_reporting.reviews.corrective_actions.planning import plan_action
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.models import Action

PASSWORD = "a long passphrase"


def planned(cast, event, term, *, strength=Action.Strength.WEAKER, title="Posters", **fields):
    """A corrective action against falls, owned by the nurse, from a review of the event."""
    review = start_review(user=cast.officer, title="A review", kind="huddle", events=[event])
    fields.setdefault("review", review)
    fields.setdefault("owner", cast.nurse)
    fields.setdefault("due_on", today())
    fields.setdefault("said_done_on", fields.get("done_on"))
    corrective_action = Action(title=title, strength=strength, **fields)
    plan_action(user=cast.officer, action=corrective_action, terms=[term("ST12")])
    return corrective_action


def remove_name(officer, event, *phrases, reason="A name"):
    """Look for the phrases, and remove whatever the page would have ticked."""
    findings = look_for(officer=officer, event=event, phrases=phrases)
    ticked = []
    for place in findings.places:
        ticked += [occurrence.key for occurrence in place.occurrences if occurrence.match.is_likely]
    ticked += [stray.key for stray in findings.strays if stray.is_likely]
    return redact(officer=officer, event=event, phrases=phrases, ticked=ticked, reason=reason)
