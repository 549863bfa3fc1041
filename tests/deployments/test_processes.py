"""The web server, the worker and beat, working together and in each other's absence."""

import os
import re
import shutil
import signal
import socket
import stat
import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from benchmarks.harness.installation import Installation
from benchmarks.harness.processes import children_of, eventually, with_descendants
from tests.deployments.compose import compose_command
from tests.support import ROOT

FALLS_FILED_AT_ONCE = 30


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@contextmanager
def slow_uploads(server, count):
    """Clients that start a request and never finish it."""
    address = urlsplit(server.address)
    with ExitStack() as stack:
        for _ in range(count):
            client = stack.enter_context(socket.create_connection((address.hostname, address.port)))
            client.sendall(b"POST /report/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\na")
        yield


def id_of_falls_term(server):
    (falls,) = server.api("terms/?code=ST12")["results"]
    return falls["id"]


def file_and_vote(server, token):
    """File two falls, and agree that they are alike."""
    falls = id_of_falls_term(server)
    for text in ("One fall", "Another fall"):
        server.api("reports/", body={"narrative": text, "terms": [falls]})
    events = server.api("events/", token)["results"]
    first = events[0]["id"]
    second = events[1]["id"]
    ranked = server.api(f"events/{first}/similar/", token)["ranked"]
    assert second in [case["event"]["id"] for case in ranked]
    server.api("votes/", token, {"event": first, "match": second, "agrees": True})


def votes_learned(server, token):
    return server.api("weights/current/", token)["votes"]


def worker_has_caught_up(server, token):
    """Whether it has learned from the vote, and noticed that the second fall is like the first."""
    return votes_learned(server, token) == 1 and "Seen before" in server.get("/events/")


def assert_limits_and_metrics_outlive_the_web_processes(server, token):
    """After `file_and_vote` has used up the allowance. Those that replace them have counted nothing."""
    web_pids = children_of(server.process.pid)
    for pid in web_pids:
        os.kill(pid, signal.SIGKILL)
    eventually(lambda: len(set(children_of(server.process.pid)) - set(web_pids)) == 2)

    with pytest.raises(HTTPError, match="429"):
        server.api("reports/", body={"narrative": "One too many"})
    assert re.search(r'pse_request_seconds_count{route="\S*vote\S*",status="201"} 1.0', server.metrics(token))
    eventually(lambda: server.metrics(token).count("process_resident_memory_bytes{") == 2)


def test_filing_at_once_beside_a_running_worker_loses_and_doubles_nothing(deployment):
    with deployment.up() as server:
        token = server.become_officer()
        file_and_vote(server, token)
        eventually(lambda: worker_has_caught_up(server, token))

        falls = id_of_falls_term(server)
        each_sent_twice = []
        for number in range(FALLS_FILED_AT_ONCE):
            report = {"narrative": f"Fall {number}", "terms": [falls], "key": str(uuid.uuid4())}
            each_sent_twice += [report, report]

        def search_and_file(report):
            server.api(f"similar/?terms={falls}", token)
            return server.api("reports/", body=report)["code"]

        with ThreadPoolExecutor(8) as pool:
            codes = set(pool.map(search_and_file, each_sent_twice))
        assert len(codes) == FALLS_FILED_AT_ONCE
        ranked = server.api(f"similar/?terms={falls}&top=100", token)["ranked"]
        assert len(ranked) == FALLS_FILED_AT_ONCE + 2
        assert "Traceback" not in server.log.read_text()


def test_with_redis_and_the_worker_down_reports_are_kept_and_the_work_is_done_later(hospital):
    hospital.env.update(PSE_WEB_PROCESSES="2", PSE_FILINGS_AN_HOUR="2")
    with hospital.web() as server:
        token = server.become_officer()
        with socket.create_server(("127.0.0.1", hospital.redis_port)):  # a broker that never answers
            file_and_vote(server, token)
            assert_limits_and_metrics_outlive_the_web_processes(server, token)
        assert votes_learned(server, token) == 0
        assert not hospital.is_healthy("beat")

        with (
            hospital.service("redis"),
            hospital.service("worker"),
            hospital.service("urgent-worker"),
            hospital.service("beat"),
        ):
            eventually(lambda: worker_has_caught_up(server, token))
            assert hospital.is_healthy("web", urlsplit(server.address).port)
            eventually(lambda: all(map(hospital.is_healthy, ["worker", "urgent-worker", "beat"])))


def test_a_message_wakes_the_worker_without_beat(hospital):
    with hospital.service("redis"), hospital.web() as server, hospital.service("urgent-worker"):
        token = server.become_officer()
        with slow_uploads(server, count=40):  # more than there are threads
            file_and_vote(server, token)
        eventually(lambda: votes_learned(server, token) == 1)


def test_an_acknowledged_report_survives_a_kill(embedded):
    with embedded.up() as server:
        code = server.api("reports/", body={"narrative": "Kept"})["code"]
        pids = with_descendants(server.process.pid)
        server.process.kill()
    eventually(lambda: not any(map(is_running, pids)))
    shutil.rmtree(embedded.folder / "index", ignore_errors=True)
    embedded.env["PSE_WEB_PROCESSES"] = "1"  # as on Windows
    with embedded.up() as server:
        assert server.api("receipt/", body={"code": code})["report"]["narrative"] == "Kept"
    key_mode = (embedded.folder / "secret_key").stat().st_mode
    assert key_mode & (stat.S_IRWXG | stat.S_IRWXO) == 0


def test_a_command_before_init_says_what_to_do(tmp_path):
    refusal = Installation(tmp_path).pse("export_reports", succeeds=False)
    assert refusal.stdout == ""
    assert "pse init" in refusal.stderr


def test_the_compose_file_is_valid():
    listed = subprocess.run(
        [*compose_command(), "config", "--services"], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert set(listed.stdout.split()) == {"web", "worker", "urgent-worker", "beat", "postgres", "redis"}
