"""Officers are told when an administrator can read reports."""

from pse_reporting.accounts.models import Grant, Role
from pse_reporting.accounts.people import save_user
from pse_reporting.audit import chain
from pse_reporting.privacy.oversight import tell_officers


def test_officers_hear_when_an_administrator_takes_a_reading_role(cast):
    def urgent_notices():
        chain.seal()
        tell_officers()
        return [notice.path for notice in cast.officer.notices.filter(urgent=True)]

    assert not urgent_notices()
    grants = [Grant(role=Role.ADMINISTRATOR), Grant(role=Role.OFFICER)]
    save_user(administrator=cast.admin, user=cast.admin, grants=grants)
    save_user(administrator=cast.admin, user=cast.officer, grants=[], confirmed=True)
    assert not urgent_notices()
    save_user(administrator=cast.admin, user=cast.officer, grants=[Grant(role=Role.OFFICER)])
    assert urgent_notices() == ["/audit/?about=admin"]
