"""A notice is withdrawn when its reader can no longer open what it links to."""

from pse_reporting.accounts.models import Grant, Role
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit.chain import seal
from pse_reporting.reviews.corrective_actions.planning import update_action
from pse_reporting.reviews.handover.passing_on import hand_over_work
from pse_reporting.reviews.investigations.reviewing import update_review
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.restricting import exclude_people
from tests.apps.helpers import planned


def reassign(action, owner, user):
    update_action(user=user, action=action, changes={"owner": owner}, version=None)


def test_when_her_action_is_given_to_someone_else(cast, file, term):
    action = planned(cast, file(), term)
    assert cast.nurse.notices.exists()
    reassign(action, cast.manager, cast.officer)
    assert not cast.nurse.notices.exists()


def test_when_an_event_is_kept_from_someone_who_does_not_lead_its_review(cast, file, term):
    event = file()
    reassign(planned(cast, event, term, owner=cast.manager), cast.nurse, cast.officer)
    assert cast.manager.notices.exists()
    exclude_people(officer=cast.officer, event=event, add=[cast.manager])
    assert not cast.manager.notices.exists()
    assert cast.nurse.notices.exists()


def test_when_a_kept_report_joins_the_review(cast, file, term):
    event = file()
    action = planned(cast, event, term, owner=cast.manager)
    reassign(action, cast.nurse, cast.officer)
    changes = {"events": [event, file(officers_only=True)]}
    update_review(user=cast.officer, review=action.review, changes=changes, version=None)
    assert not cast.manager.notices.exists()


def test_when_a_manager_gives_up_one_of_her_units(cast, units, file):
    birch = Grant.objects.create(user=cast.manager, role=Role.MANAGER, unit=units.birch)
    file()
    still_hers = file(unit=units.birch)
    route_events()
    save_user(administrator=OPERATOR, user=cast.manager, grants=[birch])
    seal()
    hand_over_work()
    assert [notice.path for notice in cast.manager.notices.all()] == [f"/inbox/{still_hers.pk}/"]
