"""The pack's place, its figures of the work in hand, its Word file and its cost."""

from io import BytesIO

import docx
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event
from pse_reporting.insights.briefings import pack_tables
from pse_reporting.insights.models import BedDays, Cluster
from pse_reporting.insights.periods import end_of_month, months_on
from pse_reporting.reviews.corrective_actions.aims import aim_of
from pse_reporting.reviews.corrective_actions.effects import outcomes_of
from pse_reporting.reviews.models import Action, BoardSummary, DeadlineRule, Review
from tests.apps.insights.archives import add_events
from tests.apps.reviews.steps import ago

PACK = "/api/v1/board-pack/"


def add_action(cast, terms, **fields):
    usual = {"title": "Fix", "owner": cast.manager, "strength": 1, "due_on": ago(400), "decided_on": ago(420)}
    action = Action.objects.create(**usual | fields)
    action.terms.set(terms)
    return action


def add_review(cast, events):
    review = Review.objects.create(title="Why", kind="huddle", lead=cast.officer, started_on=ago(420))
    review.events.set(events)
    return review


def test_a_pack_is_limited_to_a_site_or_to_units(cast, units, api):
    cast.officer.grants.update(site=None)
    for unit in (units.alder, units.birch, units.larch):
        add_review(cast, add_events(unit, [0], harm="severe"))
    officer = api(cast.officer)

    def sizes(**place):
        pack = officer.get(PACK, place).json()
        return {len(pack["tracker"]), pack["serious_count"], pack["backlog"], pack["open_reviews"]}

    assert sizes() == {3}
    assert sizes(site=units.alder.site_id) == {2}
    assert sizes(unit=[units.larch.pk]) == {1}
    assert officer.get(PACK, {"site": units.alder.site_id, "unit": units.larch.pk}).status_code == 400


def test_another_officers_unit_cannot_be_chosen(cast, units, api):
    assert api(cast.officer).get(PACK, {"unit": units.larch.pk}).status_code == 400


def test_a_rate_counts_the_events_that_arose_on_units_with_bed_days(cast, units, api, browser):
    month = months_on(today(), -1)
    age = (today() - month).days
    BedDays.objects.create(unit=units.alder, month=month, count=500)
    add_events(units.alder, [age] * 3, "ST13")
    add_events(units.birch, [age], "ST13")
    add_events(units.alder, [age], "ST27", arose_outside=True)
    add_events(units.birch, [age], "ST27", arose_on=units.alder)
    period = {"since": month, "until": end_of_month(month)}

    rates = api(cast.officer).get(PACK, period).json()["rates"]

    assert [(rate["name"], rate["per_thousand"]) for rate in rates] == [
        ("Patient falls", 6),
        ("Pressure ulcers", 2),
    ]
    falls = browser(cast.officer).get("/board-pack/", period).context["document"].figures[2]
    assert falls.note.startswith("3 events on units with bed-days.")
    assert api(cast.officer).get(f"/api/v1/events/?{falls.query}").json()["count"] == 3


def test_duties_are_on_time_late_or_still_owed(cast, units, api):
    rule = DeadlineRule.objects.create(name="Regulator", kind="outside", days=3)
    events = add_events(units.alder, [20] * 4)
    days = [(ago(5), ago(5)), (ago(5), ago(4)), (ago(5), None), (ago(0), None)]
    for event, (due_on, done_on) in zip(events, days, strict=True):
        event.deadlines.create(rule=rule, due_on=due_on, done_on=done_on)
    events[0].candour_stages.create(kind="letter", due_on=ago(5), done_on=ago(6), outcome="done")
    events[1].candour_stages.create(kind="letter", due_on=ago(5), done_on=ago(1), outcome="not_needed")
    assert api(cast.officer).get(PACK).json()["duties"] == [
        {"name": "Candour: letter", "on_time": 1, "late": 0, "still_owed": 0},
        {"name": "Regulator", "on_time": 1, "late": 1, "still_owed": 1},
    ]


def test_the_word_file_says_what_the_page_says(cast, units, browser):
    [event] = add_events(units.alder, [1], "ST13", text="Mrs Example fell", harm="severe")
    BoardSummary.objects.create(event=event, text="A <fall>\x0b& a fracture")
    officer = browser(cast.officer)
    document = officer.get("/board-pack/").context["document"]

    file = docx.Document(BytesIO(officer.get("/board-pack/", {"format": "docx"}).content))

    headings = [paragraph.text for paragraph in file.paragraphs if "Heading" in paragraph.style.name]
    assert headings == [
        document.tracker.title,
        "The figures",
        *(chart.title for chart in document.charts),
        *(table.title for table in document.tables),
    ]
    assert "A <fall> & a fracture" in file.tables[0].cell(1, 0).text
    assert [row.cells[1].text for row in file.tables[1].rows[1:]] == [each.value for each in document.figures]
    assert len(file.inline_shapes) == sum(bool(chart.trend.points) for chart in document.charts)
    assert "Example" not in file.element.xml


def test_a_long_list_of_actions_is_cut_and_says_so(cast, term, browser, api, monkeypatch):
    monkeypatch.setattr(pack_tables, "ACTIONS_A_PACK_LIST", 1)
    add_action(cast, [], title="Newer fix", due_on=ago(10))
    add_action(cast, [], title="Older fix", due_on=ago(20))
    page = browser(cast.officer).text("/board-pack/")
    assert "Only the oldest 1 of the 2 overdue actions are listed." in page
    assert "Older fix" in page
    assert "Newer fix" not in page
    assert "Newer fix" in api(cast.officer).get(PACK).text


def test_fixes_that_are_judged_together_each_count_their_own_events(cast, units, term):
    for unit, code in [(units.alder, "ST13"), (units.birch, "ST13"), (units.alder, "ST27")]:
        add_events(unit, range(40, 700, 50), code)
    actions = [add_action(cast, [term(code)], done_on=ago(300)) for code in ("ST12", "ST12", "ST27")]
    actions[0].units.set([units.birch])
    outcomes = outcomes_of(actions, Event.objects.all())
    for action in actions:
        aimed_at = Event.objects.filter(aim_of(action).condition())
        bars = outcomes[action.pk].bars
        assert [bar.counts.events for bar in bars] == [
            aimed_at.filter(day__range=(bar.first, bar.last)).count() for bar in bars
        ]
        assert sum(bar.counts.events for bar in bars) > 10


@pytest.mark.parametrize("is_limited", [False, True])
def test_the_pack_takes_the_same_few_queries_however_much_it_holds(cast, units, term, browser, is_limited):
    officer = browser(cast.officer)
    place = {"site": units.alder.site_id} if is_limited else {}
    BedDays.objects.create(unit=units.alder, month=months_on(today(), 0), count=500)

    def add_one_of_everything():
        events = add_events(units.alder, [0, 1, 2, 3, 600], "ST13", "ST19", harm="severe")
        review = add_review(cast, events)
        add_action(cast, [], review=review)
        for follows in ({"review": review}, {"event": events[0]}):
            for code in ("ST13", "ST19"):  # An action that names only a medicine needs its events' tags.
                add_action(cast, [term(code)], done_on=ago(200), **follows)
        cluster = Cluster.objects.create(found_on=today(), growing_on=today())
        for event in events:
            cluster.members.create(event=event, role="new")

    def queries():
        document = officer.get("/board-pack/", place).context["document"]  # This warms the caches.
        assert all(table.entries for table in document.every_table() if table.key != "duties")
        with CaptureQueriesContext(connection) as made:
            officer.get("/board-pack/", place)
        return sum("SAVEPOINT" not in query["sql"] for query in made)

    add_one_of_everything()
    at_first = queries()
    for _ in range(3):
        add_one_of_everything()
    assert queries() == at_first <= 45
