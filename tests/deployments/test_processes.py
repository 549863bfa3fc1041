import shutil
import socket
import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness.processes import eventually
from tests.deployments.conftest import compose_command
from tests.support import ROOT


def file_and_vote(server, token):
    (falls,) = server.api("terms/?code=ST12")["results"]
    for text in ("One fall", "Another fall"):
        server.api("reports/", body={"narrative": text, "terms": [falls["id"]]})
    first, second = (event["id"] for event in server.api("events/", token)["results"][:2])
    assert second in [case["event"]["id"] for case in server.api(f"events/{first}/similar/", token)["ranked"]]
    server.api("votes/", token, {"event": first, "match": second, "agrees": True})


def votes_learned(server, token):
    return server.api("weights/current/", token)["votes"]


def test_the_worker_follows_and_concurrent_filing_loses_and_doubles_nothing(deployment):
    with deployment.up() as server:
        token = server.become_officer()
        file_and_vote(server, token)
        eventually(lambda: votes_learned(server, token) == 1 and "Seen before" in server.get("/events/"))

        (falls,) = server.api("terms/?code=ST12")["results"]
        reports = [
            {"narrative": f"Fall {n}", "terms": [falls["id"]], "key": str(uuid.uuid4())} for n in range(30)
        ]

        def file_and_search(report):
            server.api(f"similar/?terms={falls['id']}", token)
            return server.api("reports/", body=report)["code"]

        with ThreadPoolExecutor(8) as pool:
            codes = set(pool.map(file_and_search, [report for report in reports for _ in range(2)]))
        assert len(codes) == 30
        assert len(server.api(f"similar/?terms={falls['id']}&top=100", token)["ranked"]) == 32
        assert "Traceback" not in server.log.read_text()


def test_with_redis_and_the_worker_down_reports_are_kept_and_the_work_is_done_later(hospital):
    with hospital.web() as server:
        token = server.become_officer()
        with socket.create_server(("127.0.0.1", hospital.redis_port)):  # a broker that never answers
            file_and_vote(server, token)
        assert votes_learned(server, token) == 0
        assert not hospital.is_healthy("beat")

        with hospital.service("redis"), hospital.service("worker"), hospital.service("beat"):
            eventually(lambda: votes_learned(server, token) == 1 and "Seen before" in server.get("/events/"))
            assert hospital.is_healthy("web", server.address.rpartition(":")[2])
            eventually(lambda: hospital.is_healthy("worker") and hospital.is_healthy("beat"))


def test_a_message_wakes_the_worker_without_beat(hospital):
    with hospital.service("redis"), hospital.web() as server, hospital.service("worker"):
        token = server.become_officer()
        file_and_vote(server, token)
        eventually(lambda: votes_learned(server, token) == 1)


def test_an_acknowledged_report_survives_a_kill(embedded):
    with embedded.up() as server:
        code = server.api("reports/", body={"narrative": "Kept"})["code"]
        server.process.kill()
    shutil.rmtree(embedded.folder / "index", ignore_errors=True)
    with embedded.up() as server:
        assert server.api("receipt/", body={"code": code})["report"]["narrative"] == "Kept"
    assert (embedded.folder / "secret_key").stat().st_mode & 0o077 == 0


def test_a_command_before_init_says_what_to_do(embedded):
    refusal = embedded.pse("export_reports", succeeds=False)
    assert (refusal.stdout, "pse init" in refusal.stderr) == ("", True)


def test_the_compose_file_is_valid():
    listed = subprocess.run(
        [*compose_command(), "config", "--services"], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert set(listed.stdout.split()) == {"web", "worker", "beat", "postgres", "redis"}
