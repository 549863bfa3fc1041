"""Setting the retention rules, and calling them off."""

from datetime import timedelta

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event


def test_retention_can_be_called_off_and_officers_see_what_is_due(cast, file, browser):
    Event.objects.filter(pk=file().pk).update(status="closed", closed_on=today() - timedelta(days=400))
    for years, due in (("1", "1 event<"), ("", "0 events")):
        browser(cast.admin).post("/retention/", {"years": years})
        assert due in browser(cast.officer).text(cast.officer.notices.get().path.split("?")[0], expiring=1)
