"""The lessons and advice that a receipt shows, and votes on them."""

import re

from pse_reporting.matching.models import Vote
from tests.apps.web.report.reporting import code_in, send


def test_the_receipt_shows_published_lessons_and_nothing_else_of_other_events(browser, file, publish, term):
    other = file("ST13", narrative="Private words", immediate_action="Private action")
    publish("ST13", events=[other])
    publish("ST13", title="Unapproved", published=False)
    publish("ST19", title="Insulin pens")
    page = send(browser(), terms=[term("ST13").pk]).text
    assert "Low beds helped." in page
    assert not re.search("Private|Unapproved|Insulin pens|General advice", page)


def test_with_no_lessons_the_receipt_gives_general_advice(browser, term):
    page = send(browser(), terms=[term("ST12").pk]).text
    assert "General advice" in page
    assert term("ST12").solutions[0] in page


def test_saying_not_similar_changes_one_vote_and_breaks_nothing(browser, publish, term):
    publish("ST12")
    client = browser()
    code = code_in(send(client, terms=[term("ST12").pk]))
    fields = client.hidden_fields("/report/receipt/")
    for verdict, stored in [("agree", [True]), ("disagree", [False]), ("withdraw", [])]:
        assert code in client.post("/report/receipt/", fields | {"verdict": verdict}, follow=True).text
        assert [vote.agrees for vote in Vote.objects.all()] == stored
    assert code_in(send(client)) != code
