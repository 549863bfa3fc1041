"""The cast's password, and short ways to do what many tests need done first."""

from pse_reporting.accounts.models import today
from pse_reporting.privacy.redaction import look_for, redact
from pse_reporting.reviews.corrective_actions.planning import plan_action
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.models import Action

PASSWORD = "a long passphrase"


def planned(cast, event, term, *, strength=Action.Strength.WEAKER, title="Posters", **fields):
    """An action against falls, owned by the nurse, from a review of the event."""
    review = start_review(user=cast.officer, title="A review", kind="huddle", events=[event])
    action = Action(
        **{"review": review, "title": title, "owner": cast.nurse, "due_on": today(), "strength": strength}
        | fields
    )
    plan_action(user=cast.officer, action=action, terms=[term("ST12")])
    return action


def remove_name(officer, event, *phrases, reason="A name"):
    """Look for the phrases, and remove whatever the page would have ticked."""
    findings = look_for(officer=officer, event=event, phrases=phrases)
    ticked = [each.key for place in findings.places for each in place.occurrences if each.match.is_likely]
    ticked += [each.key for each in findings.strays if each.is_likely]
    return redact(officer=officer, event=event, phrases=phrases, ticked=ticked, reason=reason)
