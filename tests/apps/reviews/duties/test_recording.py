"""Recording a disclosure or an outside report."""

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.reviews.duties.recording import record_deadline
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.new_events import route_events


def test_disclosure_notes_add_up(cast, file):
    add_starter_rules(OPERATOR)
    event = file(harm="severe")
    route_events()
    for note in ("Told the son", "Wrote to the daughter"):
        deadline = event.deadlines.get(rule__kind="disclosure")
        record_deadline(user=cast.officer, deadline=deadline, done_on=None, note=note)
    assert deadline.note == "Told the son\nWrote to the daughter"
