"""An executive sees figures, and no report's words by any route."""

import pytest

from pse_reporting.accounts.models import Division, Role, User
from pse_reporting.events.models import Event
from pse_reporting.events.places.choosing import Origin
from pse_reporting.matching.models import Mention
from pse_reporting.privacy.summaries import save_summary
from tests.apps.web.routes import REPORTERS_NAME, SECRET, address_of, make_subjects, routes


@pytest.fixture
def executive(cast):
    user = User.objects.create(username="executive", name="Executive Person")
    user.grants.create(role=Role.EXECUTIVE)
    return user


def counted(client, **filters):
    return client.get("/api/v1/trends/", filters).json()["breakdown"]["events"]


def test_no_route_shows_an_executive_a_reports_words(
    cast, units, file, publish, term, executive, browser, api
):
    subjects = make_subjects(cast, units, file, publish, term)
    Event.objects.update(harm="severe")
    Mention.objects.create(event=Event.objects.first(), kind="drug", name=SECRET, assertion="affirmed")
    pages = browser(executive)
    calls = api(executive)
    opened = set()
    for name, parameters in routes():
        client = calls if name.startswith("api:") else pages
        if name != "api:schema":
            response = client.get(address_of(name, parameters, subjects))
            body = response.getvalue().decode(errors="replace")
            assert SECRET not in body, name
            assert REPORTERS_NAME not in body, name
            if response.status_code == 200:
                opened.add(name)
    assert {"trends", "answer", "board-pack", "api:trends", "api:board-pack"} <= opened
    assert opened.isdisjoint({"events", "event", "export", "cluster", "clusters", "api:event-list"})


def test_an_executive_counts_the_events_of_her_division_alone(file, units, executive, api):
    file(unit=units.alder)
    file(unit=units.birch)
    assert counted(api(executive)) == 2
    surgery = Division.objects.create(name="Surgery")
    surgery.units.set([units.birch])
    executive.grants.update(division=surgery)
    assert counted(api(executive)) == 1


@pytest.mark.parametrize("name", ["q", "answer", "mentions", "any_mentions", "not_mentions"])
def test_an_executive_cannot_test_a_guess_at_a_name(file, executive, api, browser, name):
    file(narrative="Mrs Okafor fell")
    assert api(executive).get("/api/v1/trends/", {name: "Okafor"}).status_code == 400
    for path in ("/trends/", "/search/answer/"):
        page = browser(executive).text(path, **{name: "Okafor"})
        assert "cannot choose events by what their reports say" in page
        assert 'id="count"' not in page


def test_an_executive_who_manages_a_ward_searches_the_words_of_that_ward_alone(file, units, executive, api):
    executive.grants.create(role=Role.MANAGER, unit=units.alder)
    file(narrative="Mrs Okafor fell", unit=units.birch)
    assert counted(api(executive)) == 1
    assert counted(api(executive), q="Okafor") == 0


def test_a_question_is_answered_with_its_number_and_no_events(file, executive, api, browser):
    file("ST13", narrative=f"{SECRET} fell")
    answer = api(executive).get("/api/v1/answer/", {"q": "How many falls?"}).json()
    assert answer["count"] == 1
    assert answer["events"] == []
    page = browser(executive).text("/search/answer/", ask="How many falls?")
    assert "1 event<" in page
    assert SECRET not in page


def test_a_figure_leads_an_executive_to_its_chart(executive, browser):
    assert browser(executive).get("/events/?harm=mild").url == "/trends/?harm=mild"


def test_an_executive_signs_in_to_a_pack_with_no_link_to_an_event(file, executive, browser):
    event = file(harm="severe")
    page = browser(executive).get("/", follow=True).content.decode()
    assert event.reference in page
    assert f"/events/{event.pk}/" not in page


def test_an_executive_can_chart_what_arose_in_another_organisation(file, executive, api):
    Event.objects.filter(pk=file().pk).update(arose_outside=True)
    file()
    assert counted(api(executive), origin=Origin.ANOTHER_ORGANISATION.value) == 1


def test_an_officer_who_is_also_an_executive_keeps_her_own_pack(cast, file, units, browser):
    cast.south_officer.grants.create(role=Role.EXECUTIVE)
    event = file(harm="severe", unit=units.larch)
    assert f"/events/{event.pk}/" in browser(cast.south_officer).text("/board-pack/")


def test_an_executives_pack_has_the_officers_summary(cast, file, executive, browser):
    save_summary(officer=cast.officer, event=file(harm="severe"), text="A patient fell and broke a hip.")
    assert "A patient fell and broke a hip." in browser(executive).text("/board-pack/")


def test_an_executive_asks_for_a_term_or_a_kind_but_not_for_a_mention(file, executive, api):
    file("ST13")
    file(kind="near_miss")
    file()
    client = api(executive)
    assert client.get("/api/v1/answer/", {"q": "How many falls or near misses?"}).json()["count"] == 2
    assert client.get("/api/v1/trends/", {"either": "kind:near_miss;mention:okafor"}).status_code == 400
