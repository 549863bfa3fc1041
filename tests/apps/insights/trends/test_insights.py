import csv
import html
import io
import re
from datetime import date, timedelta
from random import Random

import pytest
from django.utils.http import urlencode

from ontology.tables import TableError
from pse_reporting.accounts.models import today
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Annotation, Batch, Event, Report
from pse_reporting.exchange.lists.bed_days import import_bed_days
from pse_reporting.insights.clusters import detecting
from pse_reporting.insights.clusters.detecting import detect_clusters
from pse_reporting.insights.missing_terms.retagging import apply_waiting_retaggings
from pse_reporting.insights.models import BedDays, Cluster
from pse_reporting.insights.periods import months_on
from pse_reporting.taxonomy.drafting import publish_draft

USUAL = ["ST13", "ST27", "ST41", "ST56", "ST81", "ST84"]


@pytest.fixture
def add(term, units):
    def add_events(ages, *codes, unit=units.alder, text="", **fields):
        days, terms = [today() - timedelta(days=age) for age in ages], [*map(term, codes)]
        events = Event.objects.bulk_create(
            Event(reference=f"R{Random().random()}", occurred_on=day, filed_on=day, unit=unit, **fields)
            for day in days
        )
        Report.objects.bulk_create(Report(event=event, narrative=text) for event in events)
        Annotation.objects.bulk_create(
            Annotation(event=e, term=t, source="reporter") for e in events for t in terms
        )
        record_change(*(event.pk for event in events))
        return events

    return add_events


@pytest.fixture
def history(add, cast):
    chance = Random(0)
    for code in USUAL:
        add([chance.randrange(400) for _ in range(60)], code)
    add([100, 200, 300], "ST19")


def test_every_mark_lists_and_exports_its_own_count(add, cast, units, browser, api, term):
    add(range(0, 200, 5), "ST13", "ST14", triaged_on=today())
    add(range(0, 200, 9), "ST14", unit=units.birch)
    add(range(0, 200, 7), "ST13", unit=units.larch)
    add([3], "ST13", set_aside="A test")
    for n in range(1, 6):
        api(cast.officer).post(
            "/api/v1/bed-days/", {"unit": units.alder.pk, "month": months_on(today(), -n), "count": 500}
        )
    client, falls = api(cast.officer), {"terms": term("ST12").pk}

    def listed(query):
        return client.get("/api/v1/events/", query).json()["count"]

    counts, rates = (client.get("/api/v1/trends/", falls | more).json() for more in ({}, {"rates": "true"}))
    assert sum(point["events"] for point in counts["trend"]["points"]) == counts["breakdown"]["events"] == 63
    assert [point["unfinished"] for point in counts["trend"]["points"]][-2:] == [False, True]
    for point in counts["trend"]["points"] + rates["trend"]["points"] + counts["triage"]["points"]:
        assert listed(falls | point["filter"]) == point["events"]
    assert [point["value"] / point["events"] for point in rates["trend"]["points"]] == [2] * 5
    assert [(bar["events"], bar["share_so_far"]) for bar in counts["breakdown"]["bars"]] == [(63, 1), (40, 1)]
    web = browser(cast.officer)
    cells = re.findall(r'class="heat-\d"><a href="([^"]+)">(\d+)', web.text("/trends/", **falls))
    assert [count for _, count in cells] == ["40", "40", "23"]
    for url, count in cells:
        exported = web.text(html.unescape(url).replace("/events/", "/events/export/"))
        assert len(list(csv.DictReader(io.StringIO(exported)))) == int(count)


def test_rare_events_get_a_t_chart_with_a_point_each(add, cast, api):
    add([400, 300, 300, 120, 10], "ST13")
    trend = api(cast.manager).get("/api/v1/trends/").json()["trend"]
    assert (trend["chart"], [point["value"] for point in trend["points"]]) == ("t", [100, 0, 180, 110])


def test_groups_are_explained_by_what_did_not_define_them(add, cast, units, term, api):
    add(range(20), "ST13", "CF30", "CA10", harm="moderate")
    add(range(60), "ST13", unit=units.birch)

    def sentence(**query):
        return api(cast.officer).get("/api/v1/explanation/", query).json()["sentence"]

    assert sentence(unit=units.alder.pk) == "All “Night”: 20 of these 20, against none elsewhere."
    assert sentence(unit=units.birch.pk, **{"other-least_harm": "mild"}).startswith("No tag sets")
    assert "Night" not in sentence(terms=term("CF29").pk)


def test_a_cluster_is_found_kept_dismissed_and_brought_back(history, add, cast, units, api, monkeypatch):
    def states(user=cast.officer):
        detect_clusters()
        return [(each["id"], each["state"]) for each in api(user).get("/api/v1/clusters/").json()["results"]]

    assert states() == []
    add(range(8, 28, 2), "ST19", "CF12")
    ((pk, state),) = states()
    assert (state, states(cast.south_officer), cast.officer.notices.count()) == ("new", [], 1)
    add([1], "ST19", "CF12", unit=units.larch)
    monkeypatch.setattr(detecting, "today", lambda: today() + timedelta(days=1))
    shown = api(cast.officer).post(f"/api/v1/clusters/{pk}/dismiss/").json()
    assert "10 of these 10" in shown["explanation"]["sentence"]
    add([0], "ST19", "CF12")
    assert states() == [(pk, "dismissed")]
    add(range(7), "ST19", "CF12", unit=units.birch)
    assert (states(), cast.officer.notices.count()) == ([(pk, "new")], 2)
    for _ in range(2):
        shown = api(cast.officer).post(f"/api/v1/clusters/{pk}/review/").json()
    assert (shown["state"], len(shown["reviews"]), len(shown["events"])) == ("reviewed", 1, 18)


def test_untagged_events_cluster_by_their_words(history, add, cast, browser):
    for age in range(0, 24, 3):
        add([age], text=f"The hoist sling clip snapped in bay {age}")
    detect_clusters()
    assert "Reports that mention" in browser(cast.officer).text("/clusters/")


@pytest.mark.parametrize("cause", ["more reporting", "an import", "duplicates"])
def test_no_alert_for(cause, history, add):
    if cause == "more reporting":
        for code in USUAL:
            add(range(28), code)
    elif cause == "an import":
        add(range(28), "ST19", batch=Batch.objects.create(published=True))
    else:
        add([3] * 12 + [9, 15], "ST19")
    detect_clusters()
    assert not Cluster.objects.exists()


def test_a_group_is_retagged_and_the_step_undone(add, cast, term, api):
    events = add(range(3), "ST94", text="Her dentures were lost in the laundry")
    events += add([4], text="Dentures lost with the laundry again")
    add(range(3), "ST13", text="Dentures lost in the laundry after a fall")
    client = api(cast.officer)

    def tags():
        return [[Annotation.objects.get(event=e, term=pk).term.label for pk in e.term_ids()] for e in events]

    (group,) = client.get("/api/v1/other-groups/").json()["results"]
    assert (set(group["events"]), group["term"]) == ({event.pk for event in events}, None)
    assert set(group["new_term"].lower().split()) <= {"dentures", "lost", "laundry"}
    wanted = {"events": group["events"], "new_term": "Lost property", "under": term("ST88").pk}
    assert api(cast.south_officer).post("/api/v1/retaggings/", wanted).status_code == 400
    made = client.post("/api/v1/retaggings/", wanted).json()
    apply_waiting_retaggings()
    assert tags() == [["Other"]] * 3 + [[]]
    publish_draft(curator=cast.admin)
    apply_waiting_retaggings()
    assert tags() == [["Lost property"]] * 4
    client.delete(f"/api/v1/retaggings/{made['id']}/")
    assert tags() == [["Other"]] * 3 + [[]]


def test_staff_get_only_rounded_counts_of_a_past_quarter(add, cast, units, browser):
    start = months_on(today(), -((today().month - 1) % 3) - 3)
    add([(today() - start).days] * 7 + [0], text="Mrs Example fell")
    add([0], text="About the manager", officers_only=True)
    staff, manager, officer = (
        browser(u).text(f"/huddle/{units.alder.pk}/") for u in (cast.nurse, cast.manager, cast.officer)
    )
    assert "at least 5 reports" in staff
    assert ("Example" in staff, "Example" in manager, "About the manager" in officer) == (False, True, False)


def test_extreme_periods_are_answered(add, cast, browser):
    add([5], "ST13")
    for period in (
        {"since": "0001-01-01"},
        {"until": "0001-01-01"},
        {"since": "9999-12-31"},
        {"until": "9999-12-31"},
    ):
        for page in ("trends", "board-pack", "compare"):
            assert browser(cast.officer).get(f"/{page}/?{urlencode(period)}").status_code == 200


@pytest.mark.parametrize(
    "text",
    [
        "unit,month,bed-days\nAlder,2025-02,1200\nAlder,2025-03,800",
        "Occupancy\n\nWARD;Period;OBDs\nalder;01/02/2025;1.200\nalder;01/03/2025;800,0\nTotal;;2000",
        'Ward,Feb-25,Mar-25,Total\nAlder,"1,200",800,2000\nBirch,,,',
        "unit,year,month,patient days\nAlder,2025,2,1200\nAlder,2025,March,800",
    ],
)
def test_bed_days_as_people_save_them(text, cast):
    import_bed_days(actor=cast.officer, data=text.encode())
    assert list(BedDays.objects.values_list("month", "count")) == [
        (date(2025, 2, 1), 1200),
        (date(2025, 3, 1), 800),
    ]


def test_bed_days_with_a_problem_change_nothing(cast):
    with pytest.raises(TableError, match=r"Row 3.*None of your units is called “Larch”"):
        import_bed_days(actor=cast.officer, data=b"unit,month,bed-days\nAlder,2025-02,9\nLarch,2025-02,9")
    assert not BedDays.objects.exists()
