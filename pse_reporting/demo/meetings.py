"""The demo's committee: one pack frozen with its decisions, and a draft for one site."""

from datetime import timedelta

from pse_reporting.accounts.models import Site, User, today
from pse_reporting.insights.briefings.board_pack import board_period
from pse_reporting.insights.briefings.meetings import freeze_pack, new_meeting, store_decisions, store_meeting
from pse_reporting.insights.briefings.places import EVERYWHERE, Place
from pse_reporting.insights.models import Meeting

_UNTIL_THE_NEXT_MEETING = timedelta(days=14)
_COMMENTARY = (
    "Please read the serious events first: some still wait for a review or for candour.\n"
    "I ask the committee to agree who will clear the overdue actions, and by when."
)
_DECISIONS = (
    "1. Each overdue action is to be done, or given a new date, before the next meeting.\n"
    "2. Falls per 1,000 bed-days will stay a standing item."
)
_DRAFT_COMMENTARY = "This is the first pack for this site alone. Its rates rest on few events."


def hold_a_meeting(officer: User) -> None:
    held = _prepare(officer, "Safety committee", EVERYWHERE, _COMMENTARY, timedelta())
    freeze_pack(officer=officer, meeting=held, version=None, confirmed=True)
    store_decisions(officer=officer, meeting=held, decisions=_DECISIONS, version=None)

    site = Site.objects.get(units__name="Alder ward")
    place = Place(tuple(site.units.all()), site)
    _prepare(officer, "Site governance group", place, _DRAFT_COMMENTARY, _UNTIL_THE_NEXT_MEETING)


def _prepare(officer: User, name: str, place: Place, commentary: str, wait: timedelta) -> Meeting:
    meeting = new_meeting(officer, board_period(officer, None, None), place)
    return store_meeting(
        officer=officer,
        meeting=meeting,
        name=name,
        meets_on=today() + wait,
        commentary=commentary,
        version=None,
    )
