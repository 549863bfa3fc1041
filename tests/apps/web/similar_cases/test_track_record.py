"""The answer that opens an event's page."""

from collections import Counter
from datetime import date

import pytest
from bs4 import BeautifulSoup

from pse_reporting.events.models import Event
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.search.queries import Options, TrackRecord, ballot_for, similar_to_event
from pse_reporting.web.similar_cases.record_chart import record_chart
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago


def words_in(page, selector):
    return " ".join(BeautifulSoup(page, "html.parser").select_one(selector).text.split())


def record_of(user, event):
    return similar_to_event(user, event, Options(), with_record=True).record


def test_the_answer_counts_every_close_precedent_and_not_only_those_listed(cast, file, term, browser):
    for days in (400, 300, 250):
        file("ST13", occurred_on=ago(days), harm="mild")
    worst = file("ST13", occurred_on=ago(350), harm="moderate")
    planned(cast, worst, term, title="Low beds", done_on=ago(200), verdict="fewer")
    file("ST19", occurred_on=ago(300), harm="death")
    file("ST13", occurred_on=ago(5), harm="none")
    event = file("ST13", occurred_on=ago(100))

    page = browser(cast.officer).text(f"/events/{event.pk}/", top=1)

    assert words_in(page, "#how-often") == f"How often 4 times before First in {ago(400):%b %Y}. 1 since."
    assert words_in(page, "#worst-outcome").startswith("Worst outcome Moderate harm Once:")
    assert words_in(page, "#what-was-done").startswith("What was done Low beds Fewer events since")


def test_the_answer_counts_only_what_the_reader_may_see(cast, units, file):
    file("ST13", harm="mild")
    file("ST13", harm="death", unit=units.birch)
    event = file("ST13")

    for_manager = record_of(cast.manager, event)
    for_officer = record_of(cast.officer, event)

    assert (for_manager.count, for_manager.worst_outcome.latest.harm) == (1, "mild")
    assert (for_officer.count, for_officer.worst_outcome.latest.harm) == (2, "death")


def test_the_readers_votes_change_their_own_count(cast, file):
    alike = file("ST13")
    unlike = file("ST19")
    event = file("ST13")

    def count_after_voting(match, agrees):
        ballot = ballot_for(event, match)
        vote_on_match(voter=cast.officer, event=event, match=match, agrees=agrees, ballot=ballot)
        return record_of(cast.officer, event).count

    assert count_after_voting(unlike, agrees=True) == 2
    assert count_after_voting(alike, agrees=False) == 1
    assert record_of(cast.manager, event).count == 1


def test_a_linked_report_does_not_count_its_own_event_as_a_precedent(cast, file):
    counted = file("ST13")
    linked = file("ST13")
    Event.objects.filter(pk=linked.pk).update(duplicate_of=counted)
    linked.refresh_from_db()

    assert record_of(cast.officer, linked).count == 0


@pytest.mark.parametrize(
    ("first_day", "period", "bars"),
    [(date(2026, 5, 1), "month", 12), (date(2022, 7, 1), "quarter", 16), (date(2007, 1, 1), "year", 20)],
)
def test_the_chart_reaches_back_to_the_first_precedent(first_day, period, bars):
    today = date(2026, 6, 15)
    record = TrackRecord(today, 3, Counter({first_day: 2, today: 1}), worst_outcome=None)

    chart = record_chart(record, today)

    assert (chart.period, len(chart.bars)) == (period, bars)
    assert sum(bar.count for bar in chart.bars) == 3
    assert [bar for bar in chart.bars if bar.has_this_event] == chart.bars[-1:]


@pytest.mark.parametrize(
    ("harm", "is_worse"), [("death", True), ("mild", False), ("unknown", False), ("", False)]
)
def test_the_worst_outcome_says_when_this_event_is_worse(cast, file, browser, harm, is_worse):
    file("ST13", harm="mild")
    event = file("ST13", harm=harm)

    page = browser(cast.officer).text(f"/events/{event.pk}/")

    assert ("This event is worse" in words_in(page, "#worst-outcome")) == is_worse
