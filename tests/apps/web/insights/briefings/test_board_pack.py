from tests.apps.insights.archives import add_events


def test_a_serious_event_is_given_by_its_terms_and_not_its_text(cast, units, term, browser):
    add_events(units.alder, [1], "ST13", text="Mrs Example fell", harm="severe")
    page = browser(cast.officer).text("/board-pack/")
    assert term("ST13").label in page
    assert "Example" not in page


def test_the_api_refuses_a_period_that_ends_before_it_begins(cast, api):
    response = api(cast.officer).get("/api/v1/board-pack/", {"since": "2025-02-01", "until": "2025-01-01"})
    assert response.status_code == 400


def test_the_api_lists_an_open_event_that_did_not_happen_in_the_period(cast, units, api):
    [event] = add_events(units.alder, [300], harm="severe")
    add_events(units.alder, [0])
    pack = api(cast.officer).get("/api/v1/board-pack/").json()
    assert [listed["id"] for listed in pack["serious"]] == [event.pk]
    assert pack["serious_total"] == 1
    assert pack["serious_count"] == 0
