"""What a receipt says of who will not see a report.

It goes by the reporter's own choices, and tells nothing of an officer's.
"""

from pse_reporting.events.models import Identity, Report

_TO_THE_PUBLIC = [
    "The ward will not see any name or contact details that you gave at the end of the form.",
    "The ward will not see your words or photos, unless the patient safety team chooses to show them.",
]


def who_will_not_see(report: Report) -> list[str]:
    if report.told_by:
        return list(_TO_THE_PUBLIC)
    assurances = []
    if report.identity == Identity.ANONYMOUS:
        assurances.append("Nobody will see your name. It was not recorded.")
    if report.officers_only:
        assurances.append("The unit's manager will not see this report.")
    elif report.identity == Identity.CONFIDENTIAL:
        assurances.append("The unit's manager will not see your name. Only safety officers will.")
    if not report.is_good_care:
        assurances.append("Your colleagues will not see it, unless they are asked to look into it.")
    return assurances
