"""Where a manager or an officer lands. Every figure opens the list that it counts."""

import html
import re
from datetime import date

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event
from pse_reporting.insights.periods import months_on
from pse_reporting.insights.today.queries import commonest_of_late, judged_fixes, this_month
from pse_reporting.reviews.corrective_actions.effects import outcome_of
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import CandourStage, Deadline
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.helpers import planned

FIGURE = re.compile(r'class="key-figure[^"]*" href="([^"]+)">.*?label">(.*?)<.*?value">(\d+)<', re.DOTALL)


def figures_on(page):
    return {
        html.unescape(label): (int(value), html.unescape(url)) for url, label, value in FIGURE.findall(page)
    }


def report_on(file, day, *codes, **told):
    Event.objects.filter(pk=file(*codes, **told).pk).update(filed_on=day, occurred_on=day)


@pytest.mark.parametrize("role", ["manager", "officer"])
def test_a_reader_lands_on_today(cast, browser, role):
    assert browser(getattr(cast, role)).get("/")["Location"] == "/today/"


def test_every_figure_opens_a_list_of_as_many(cast, file, browser):
    add_starter_rules(cast.admin)
    file("ST13", harm="death", affected="patient")
    file("ST13", harm="moderate", affected="patient")
    file(kind="near_miss")
    route_events()
    Event.objects.filter(harm="moderate").update(has_reply=True)
    CandourStage.objects.filter(event__harm="death").update(due_on=date(2020, 1, 1))
    Deadline.objects.filter(event__harm="death").update(due_on=date(2020, 1, 1))

    officer = browser(cast.officer)
    figures = figures_on(officer.get("/today/").text)

    assert figures["Harm not acknowledged"][0] == 1
    assert figures["Reporters' replies"][0] == 1
    assert figures["Overdue duties"][0] == 4
    assert "1 overdue" in officer.text("/today/")
    assert figures["Events reported"][0] == 3
    for label, (count, address) in figures.items():
        assert officer.get(address).context["page"].paginator.count == count, label


def test_another_sites_officer_is_told_of_none_of_it(cast, file, browser):
    file("ST13", harm="death", narrative="The hoist sling tore.")
    route_events()
    page = browser(cast.south_officer).get("/today/").text
    assert {count for count, _ in figures_on(page).values()} == {0}
    assert "hoist" not in page


def test_the_usual_is_the_median_of_the_whole_months_before(cast, file):
    for months_ago, reports in {4: 1, 3: 1, 2: 2, 1: 5}.items():
        for _ in range(reports):
            report_on(file, months_on(today(), -months_ago))
    reported = this_month(cast.officer)[0]
    assert reported.by_month == [1, 2, 5, 0]
    assert (reported.usual_by_now, reported.usual_in_a_month) == (2, 2)


def test_a_new_installation_has_no_usual(cast, file):
    file()
    assert this_month(cast.officer)[0].usual_in_words == "Too early to say what is usual"


def test_the_commonest_term_is_given_beside_the_four_weeks_before(cast, file, term):
    for days_ago in (0, 27, 28, 56):
        report_on(file, date.fromordinal(today().toordinal() - days_ago), "ST13")
    (recent,) = commonest_of_late(cast.manager)
    assert (recent.term, recent.count, recent.count_before) == (term("ST13"), 2, 1)


def test_an_established_hospital_is_compared_with_twelve_whole_months(cast, file):
    for months_ago in (13, 12):
        report_on(file, months_on(today(), -months_ago))
    assert this_month(cast.officer)[0].by_month == [1, *[0] * 12]


def test_a_fix_has_the_verdict_of_the_page_that_it_opens(cast, file, term):
    event = file("ST13")
    judged = planned(cast, event, term, done_on=months_on(today(), -9), verdict="fewer")
    planned(cast, event, term, done_on=today())

    (fix,) = judged_fixes(cast.officer)

    assert fix.action == judged
    assert fix.verdict == outcome_of(judged, cast.officer).effect.verdict != "fewer"
