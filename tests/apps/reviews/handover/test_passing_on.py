"""Work passes to others when someone leaves."""

import pytest

from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit.chain import seal
from pse_reporting.reviews.handover.passing_on import hand_over_work
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.updating import update_event
from tests.apps.helpers import planned
from tests.apps.reviews.steps import review_of


@pytest.mark.parametrize("loses", ["sign-in", "role"])
def test_the_work_of_someone_who_leaves_is_handed_over(cast, file, term, loses):
    event = file(harm="mild")
    update_event(user=cast.officer, event=event, changes={"assignee": cast.manager})
    review = review_of(file(), lead=cast.manager)
    action = planned(cast, file(), term, owner=cast.manager)
    cast.officer.notices.all().delete()

    cast.manager.is_active = loses != "sign-in"
    grants = [] if loses == "role" else list(cast.manager.grants.all())
    save_user(administrator=OPERATOR, user=cast.manager, grants=grants)
    seal()
    hand_over_work()

    for row in (event, review, action):
        row.refresh_from_db()
    assert event.assignee is None
    assert review.lead == cast.officer
    assert action.owner == cast.officer
    assert event in inbox_of(cast.officer)
    told_of = set(cast.officer.notices.values_list("path", flat=True))
    assert told_of == {f"/inbox/{event.pk}/", f"/reviews/{review.pk}/", f"/actions/{action.pk}/", "/inbox/"}
