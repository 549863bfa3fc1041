"""The Compose file, the Dockerfile and the documented nginx, as far as they run without Docker."""

import os
import re
import shlex
import socket
import subprocess
import tempfile
import tomllib
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psycopg2
import pytest
import requests
import yaml

from benchmarks.harness.postgres import await_postgres, new_cluster, postgres_programs
from benchmarks.harness.processes import QUIET, eventually, extract, free_port, running
from benchmarks.harness.server import csrf_token_in
from tests.certificates import private_certificate
from tests.deployments.compose import SERVICES, compose_command
from tests.support import ROOT, need, program

DOCKERFILE = (ROOT / "Dockerfile").read_text()
BRIDGE_GATEWAY = "127.0.0.2"  # like Docker's, it is not the address that the operator knows


def container_environments(**settings):
    """What Compose gives each of the product's containers, for an operator with these settings."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PSE_")}
    with tempfile.NamedTemporaryFile() as empty:  # in place of the checkout's own .env
        command = [*compose_command(), "--env-file", empty.name, "config"]
        resolved = subprocess.check_output(command, cwd=ROOT, env=environment | settings)
    services = yaml.safe_load(resolved)["services"]
    return {name: services[name]["environment"] for name in ("web", "worker", "urgent-worker", "beat")}


def as_web_container(installation, **settings):
    """Give the installation the settings that Compose would give the web server."""
    environments = container_environments(PSE_EMBEDDING_MODEL="none", **settings)
    for name, value in environments["web"].items():
        if name.startswith("PSE_"):
            installation.env[name] = str(value)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def documented_nginx(folder, upstream, certificate):
    """Yields its address."""
    port = free_port()
    site = extract(r"(?s)```nginx\n(.*?)```", (ROOT / "docs" / "running.md").read_text())
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/ssl/safety.pem", str(certificate.file))
    site = site.replace("/etc/ssl/safety.key", str(certificate.key))
    site = site.replace("http://127.0.0.1:8000", upstream)
    temporary_paths = " ".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ access_log off; {temporary_paths} proxy_bind {BRIDGE_GATEWAY};\n{site}}}"
    )
    with running([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]):
        eventually(lambda: is_listening(port), 20)
        yield f"https://127.0.0.1:{port}"


def test_every_documented_setting_reaches_the_containers():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    documented = set(re.findall(r"\bPSE_(?!TEST_)[A-Z_]*[A-Z]\b", manual))
    documented.remove("PSE_DATA_DIR")  # the image sets it
    assert "PSE_SECRET_KEY" in documented

    every_setting = dict.fromkeys(documented, "8123")
    for service, environment in container_environments(**every_setting).items():
        missing = {name for name in documented if str(environment.get(name)) != "8123"}
        assert missing == set(), service


def test_a_report_is_filed_through_the_documented_nginx_in_front_of_compose(embedded, tmp_path):
    as_web_container(embedded, PSE_TLS_PROXY="127.0.0.1")
    certificate = private_certificate(tmp_path)
    with (
        embedded.up() as server,
        documented_nginx(tmp_path, server.address, certificate) as address,
        requests.Session() as browser,
    ):
        browser.trust_env = False
        browser.verify = str(certificate.file)
        form = browser.get(f"{address}/report/", allow_redirects=False)
        assert form.status_code == 200

        answers = {
            "csrfmiddlewaretoken": csrf_token_in(form.text),
            "narrative": "A fall",
            "identity": "anonymous",
        }
        receipt = browser.post(f"{address}/report/", answers, headers={"Origin": address})
    assert "receipt-code" in receipt.text


def test_a_port_open_to_others_believes_only_the_named_proxy(embedded, tmp_path):
    as_web_container(embedded, PSE_TLS_PROXY="192.0.2.7", PSE_PUBLISH="0.0.0.0:8000")
    with embedded.up() as server:
        answer = requests.get(
            f"{server.address}/report/",
            headers={"X-Forwarded-Proto": "https"},
            allow_redirects=False,
            timeout=60,
        )
    assert answer.status_code == 301


def test_a_local_proxy_with_a_port_open_to_others_is_refused_at_the_start(embedded):
    as_web_container(embedded, PSE_TLS_PROXY="127.0.0.1", PSE_PUBLISH="0.0.0.0:8000")
    assert "Set PSE_PUBLISH=127.0.0.1:8000" in embedded.pse("serve", "--port", 0, succeeds=False).stderr


def test_the_health_check_passes_behind_an_outbound_proxy(embedded):
    with embedded.up() as server:
        port = urlsplit(server.address).port
        check = SERVICES["web"]["healthcheck"]["test"].replace("8000", str(port))
        behind_proxy = {"PATH": embedded.env["PATH"], "http_proxy": f"http://127.0.0.1:{free_port()}"}
        assert subprocess.run(check, shell=True, env=behind_proxy, **QUIET).returncode == 0


def test_the_image_is_built_from_what_the_wheel_needs_and_nothing_else():
    copied = set()
    for line in re.findall(r"^COPY (.*)", DOCKERFILE, re.MULTILINE):
        *sources, _destination = line.split()
        copied.update(sources)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert copied == {
        "requirements.txt",
        "pyproject.toml",
        "README.md",
        *wheel["packages"],
        *wheel["force-include"],
    }


def test_commands_run_in_a_lasting_folder_that_they_can_write_a_backup_in():
    folder = extract(r"WORKDIR (\S+)", DOCKERFILE)
    assert folder in extract(r"install -d -o pse (.*)", DOCKERFILE).split()
    assert f"backups:{folder}" in SERVICES["web"]["volumes"]


def test_postgresql_logs_neither_a_failed_statement_nor_its_values(tmp_path):
    need(postgres_programs(), "PostgreSQL's server programs")
    _program_in_image, *flags = shlex.split(SERVICES["postgres"]["command"])
    log = tmp_path / "postgres.log"
    with (
        new_cluster() as cluster,
        log.open("w") as out,
        running([*cluster.command, *flags], **cluster.options | {"stderr": out}),
    ):
        await_postgres(cluster.socket_folder)
        with (
            closing(psycopg2.connect(host=cluster.socket_folder, user="pse")) as database,
            database.cursor() as cursor,
        ):
            database.autocommit = True
            cursor.execute("CREATE TABLE report (narrative text PRIMARY KEY)")
            for statement in ("INSERT INTO report VALUES ('zebra'), ('zebra')", "SELECT 'zebra'::integer"):
                with pytest.raises(psycopg2.Error):
                    cursor.execute(statement)
    assert "ready to accept connections" in log.read_text()
    assert not re.search("zebra|ERROR", log.read_text())
