"""A worker's absence after an injury, which the law may require an employer to report."""

from pse_reporting.events.models import PersonDetails, PersonRole

# In Britain, under RIDDOR. Whether it is reportable also depends on the cause, so a person decides.
MOST_DAYS_OFF_UNREPORTED = 7


def may_be_reportable(person: PersonDetails) -> bool:
    return person.role == PersonRole.STAFF and (person.days_off_work or 0) > MOST_DAYS_OFF_UNREPORTED
