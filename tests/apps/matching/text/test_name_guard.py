"""Typing a name tells nothing to anyone who may not read every report."""

import pytest

from narrative.dictionary import starter_entries
from pse_reporting.accounts.models import Grant, Role
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.taxonomy.dictionary import save_entries


@pytest.fixture
def ward(cast):
    """The cast, in a hospital that has the starter dictionary."""
    save_entries(curator=OPERATOR, entries=starter_entries())
    return cast


NAME_IN_REPORTS = "Zebedee Quillfeather"
UNKNOWN_NAME = "Hortense Mugglewort"


def suggestions_for(client, name):
    """What the API suggests for the name alone, and for the name in a sentence."""
    narratives = [f"{name} ", f"{name} fell"]
    return [client.post("/api/v1/suggestions/", {"narrative": narrative}).json() for narrative in narratives]


def hints_apart_from_the_name(client, name):
    return client.post("/report/hints/", {"narrative": name}).text.replace(name, "")


def test_typing_a_name_tells_a_visitor_nothing(ward, with_model, file, publish, api, browser):
    """Every way of asking is tried in one test, because training the suggester takes seconds."""
    for day in range(30):
        file("ST78", narrative=f"{NAME_IN_REPORTS} on day {day}, seen by Mr White and John Bell", unit=None)
    publish("ST78", title="Safer rooms")
    finish_readings()

    for user in (None, ward.nurse, ward.manager, ward.officer):
        for_unknown_name = suggestions_for(api(user), UNKNOWN_NAME)
        assert suggestions_for(api(user), NAME_IN_REPORTS) == for_unknown_name
        assert suggestions_for(api(user), "White Bell") == for_unknown_name

    known_hints = hints_apart_from_the_name(browser(), NAME_IN_REPORTS)
    unknown_hints = hints_apart_from_the_name(browser(), UNKNOWN_NAME)
    assert known_hints == unknown_hints

    receipt = api().post("/api/v1/reports/", {"narrative": NAME_IN_REPORTS}).json()
    assert receipt["lessons"] == []
    assert receipt["general_advice"] == []

    probe = file(narrative=NAME_IN_REPORTS)
    finish_readings()
    assert api(ward.officer).get(f"/api/v1/events/{probe.pk}/suggestions/").json() == []

    # The model does know the name, and tells whoever may read every report.
    save_user(administrator=OPERATOR, user=ward.officer, grants=[Grant(role=Role.OFFICER)])
    for_name_alone, _ = suggestions_for(api(ward.officer), NAME_IN_REPORTS)
    assert for_name_alone[0]["term"]["code"] == "ST78"
