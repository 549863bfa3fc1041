"""Two people at the same moment, through the web server and PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

import psycopg2
import pytest
import requests

from benchmarks.harness.processes import eventually
from benchmarks.harness.server import Server
from tests.deployments.people import set_up_with

pytestmark = pytest.mark.xdist_group("editing at once")


@dataclass
class Office:
    server: Server
    tokens: list
    socket_folder: str

    def new_event(self):
        """Returns its id."""
        self.server.api("reports/", body={"narrative": "A fall", "harm": "mild"})
        events = self.server.api("events/", self.tokens[0])["results"]
        return max(event["id"] for event in events)

    def event(self, pk):
        return self.server.api(f"events/{pk}/", self.tokens[0])

    def at_once(self, method, *calls):
        """Each officer makes one call. None can write until all have read, so they always overlap."""
        with closing(self._connect()) as holder, ThreadPoolExecutor() as pool:
            holder.cursor().execute("LOCK TABLE events_event IN EXCLUSIVE MODE")
            answers = [
                pool.submit(self._call, method, token, path, body)
                for token, (path, body) in zip(self.tokens, calls, strict=True)
            ]
            try:
                eventually(lambda: self._count_waiting_for_locks() == len(calls), 60)
            finally:
                holder.rollback()
            return [answer.result().status_code for answer in answers]

    def _call(self, method, token, path, body):
        address = f"{self.server.address}/api/v1/{path}"
        headers = {"Authorization": f"Bearer {token}"}
        return requests.request(method, address, json=body, headers=headers, timeout=120)

    def _connect(self):
        return psycopg2.connect(host=self.socket_folder, user="pse")

    def _count_waiting_for_locks(self):
        with closing(self._connect()) as database, database.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'")
            return cursor.fetchone()[0]


@pytest.fixture(scope="module")
def office(shared_hospital):
    tokens = set_up_with(shared_hospital, olu="officer", ola="officer")
    with shared_hospital.web() as server:
        yield Office(server, list(tokens.values()), shared_hospital.socket_folder)


def test_of_two_editors_of_one_event_one_saves_and_the_other_is_told(office):
    event = office.new_event()
    path = f"events/{event}/"
    version = office.event(event)["version"]
    edits = [{"harm": harm, "reason": "Seen again", "version": version} for harm in ("moderate", "severe")]

    statuses = office.at_once("PATCH", (path, edits[0]), (path, edits[1]))

    assert sorted(statuses) == [200, 409]
    winner = statuses.index(200)
    assert office.event(event)["harm"] == edits[winner]["harm"]


def test_of_two_officers_linking_one_report_to_different_events_one_is_refused(office):
    event = office.new_event()
    path = f"events/{event}/link/"
    originals = [office.new_event(), office.new_event()]

    statuses = office.at_once("POST", (path, {"original": originals[0]}), (path, {"original": originals[1]}))

    assert sorted(statuses) in ([200, 400], [200, 409])
    winner = statuses.index(200)
    assert office.event(event)["duplicate_of"] == originals[winner]


def test_two_officers_cannot_link_two_events_to_each_other(office):
    first = office.new_event()
    second = office.new_event()

    statuses = office.at_once(
        "POST",
        (f"events/{first}/link/", {"original": second}),
        (f"events/{second}/link/", {"original": first}),
    )

    assert sorted(statuses) in ([200, 400], [200, 409])
    assert [office.event(pk)["duplicate_of"] for pk in (first, second)].count(None) == 1


def test_a_vote_and_setting_its_event_aside_do_not_deadlock(office):
    event = office.new_event()
    vote = {"event": event, "match": office.new_event(), "agrees": True}

    statuses = office.at_once("POST", ("votes/", vote), (f"events/{event}/set-aside/", {"reason": "A test"}))

    assert statuses in ([201, 200], [400, 200])


def test_a_sign_off_and_a_step_that_takes_the_review_from_its_lead_do_not_deadlock(office):
    event = office.new_event()
    review = {"title": "Falls", "kind": "huddle", "events": [event], "findings": "A wet floor"}
    review_id = office.server.api("reviews/", office.tokens[0], body=review)["id"]

    signing, excluding = office.at_once(
        "POST",
        (f"reviews/{review_id}/sign-off/", {"outcome": "Mats"}),
        (f"events/{event}/exclusions/", {"add": ["olu"]}),
    )

    assert signing in (200, 403, 404)
    assert excluding == 200
