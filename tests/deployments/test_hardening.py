"""Surviving faults, passing Django's deployment check, and pinning nothing with a known flaw."""

import json
import subprocess
import sys

import pytest

from benchmarks.faults import file_through_faults
from benchmarks.harness.deployment import deployed
from benchmarks.harness.postgres import postgres_programs
from tests.support import ROOT, need, program


@pytest.mark.parametrize("is_hospital", [False, True])
def test_no_fault_loses_doubles_or_hides_a_report(is_hospital, tmp_path):
    if is_hospital:
        need(postgres_programs(), "PostgreSQL's server programs")
        program("redis-server")
    with deployed(tmp_path, is_hospital, PSE_EMBEDDING_MODEL="none") as deployment:
        measured = file_through_faults(deployment, rounds=1, reports_a_fault=5)
    assert measured["faults"] >= 5
    assert measured["retries"]
    assert measured["lost"] == 0
    assert measured["doubled"] == 0
    assert measured["unsearchable"] == 0
    assert "Fall near" not in deployment.server.log.read_text()


def test_the_deployment_check_is_clean_behind_tls(embedded):
    embedded.env["PSE_TLS_PROXY"] = "127.0.0.1"
    assert "no issues" in embedded.pse("check", "--deploy", "--fail-level", "WARNING").stdout


def test_no_pinned_dependency_has_an_advisory():
    pip_audit = [sys.executable, "-m", "pip_audit"]
    command = [*pip_audit, "-r", "requirements.txt", "--no-deps", "--disable-pip", "-f", "json"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    dependencies = json.loads(printed or "{}").get("dependencies", [])
    audited = [dependency for dependency in dependencies if "vulns" in dependency]
    if not audited:
        pytest.skip("the advisory service cannot be reached")
    assert not [dependency for dependency in audited if dependency["vulns"]]
