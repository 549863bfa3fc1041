"""The pages and calls for events make no more queries when there are more rows."""

from datetime import date

from django.db import connection
from django.test.utils import CaptureQueriesContext

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.messaging import add_note, write_to_reporter
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.helpers import planned

PATHS = [
    "/inbox/",
    "/inbox/{}/",
    "/api/v1/inbox/",
    "/events/",
    "/events/{}/",
    "/events/{}/messages/",
    "/api/v1/events/",
]


def test_queries_do_not_grow_with_the_rows(cast, file, publish, browser, api, term):
    first = file("ST13")

    def add_rows(more):
        events = [file("ST13", user=cast.nurse, harm="severe", patient_reference="P1") for _ in range(more)]
        publish("ST13", events=events)
        for event in events:
            add_note(author=cast.officer, event=first, text="A note")
            write_to_reporter(author=cast.officer, event=first, text="A message")
            planned(cast, event, term, done_on=date(2020, 1, 1))
        route_events()

    def count_queries(path):
        client = (api if "api" in path else browser)(cast.officer)
        client.get(path.format(first.pk))
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(first.pk)).status_code == 200
        return len(queries)

    add_starter_rules(OPERATOR)
    add_rows(4)
    with_a_few = {path: count_queries(path) for path in PATHS}
    add_rows(14)
    assert {path: count_queries(path) for path in PATHS} == with_a_few
