"""Starting the product as a service, on several machines, with secrets in addresses."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from huggingface_hub.constants import HF_HOME

from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import database_url
from tests.support import embedding_model


def test_a_wrong_address_is_named_in_one_line_without_its_password(embedded):
    embedded.env["PSE_SMTP_URL"] = "smtp://pse:TopSecret"
    refusal = embedded.pse("init", succeeds=False).stderr
    assert refusal == "PSE_SMTP_URL cannot be read. Write it like smtp+tls://user:password@host:587.\n"


def test_the_list_of_commands_loads_neither_django_nor_the_numerical_libraries(tmp_path):
    listed = Installation(tmp_path, PYTHONPROFILEIMPORTTIME="1").pse("--help")
    assert re.search(r"serve +Set up if needed", listed.stdout)
    assert "pse_reporting.cli" in listed.stderr
    assert not re.search("django|numpy", listed.stderr)


def test_a_secret_can_begin_with_a_dollar_sign(embedded):
    embedded.env["PSE_SECRET_KEY"] = "$ecret"
    assert "SECRET_KEY = '$ecret'" in embedded.pse("diffsettings").stdout


def test_commands_run_under_an_account_with_no_writable_home(embedded, tmp_path):
    (tmp_path / "file").touch()
    embedded.env["HOME"] = str(tmp_path / "file" / "home")  # which not even root can create
    # As in a system-wide installation, nothing can be cached beside the code.
    embedded.env["NUMBA_CACHE_LOCATOR_CLASSES"] = "UserWideCacheLocator"
    embedded.env.pop("XDG_CACHE_HOME", None)
    assert "no issues" in embedded.pse("check").stdout


def test_machines_that_start_together_migrate_postgresql_once(postgres_socket, tmp_path):
    database = database_url(postgres_socket)
    machines = [
        Installation(tmp_path / name, DATABASE_URL=database, PSE_EMBEDDING_MODEL="none")
        for name in ("first", "second")
    ]
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(machine.pse, "init", "--empty") for machine in machines]
    for run in runs:
        assert "The database is ready" in run.result().stderr


def test_loading_the_model_leaves_no_telemetry_behind(tmp_path):
    script = (
        f"from narrative import Embedder; Embedder({embedding_model().model.name!r}).model.embed(['A fall'])"
    )
    environment = Installation(tmp_path).env | {"HOME": str(tmp_path), "HF_HOME": HF_HOME}
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI"):
        environment.pop(name, None)
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert list(tmp_path.rglob("*")) == []
