import re
import site
import subprocess
import sys
import zipfile

import pytest

from benchmarks.harness.installation import Installation
from tests.support import ROOT, need, program


@pytest.fixture(scope="module")
def data_folder(tmp_path_factory):
    """Shared, so that the demo is built once."""
    return tmp_path_factory.mktemp("installed")


@pytest.mark.xdist_group("installed")
@pytest.mark.parametrize("source", ["git", "wheel"])
def test_the_demo_runs_when_installed_outside_the_checkout(source, data_folder, tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
        assert not [
            name for name in zipfile.ZipFile(package).namelist() if name.startswith(("tests", "benchmarks"))
        ]
    else:
        need(program("git") and (ROOT / ".git").exists(), "a git checkout")
        package = f"git+{ROOT.as_uri()}"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    python = tmp_path / "venv" / "bin" / "python"
    subprocess.run([*pip, "--python", python, "install", "--no-deps", package], check=True)
    # Borrow the dependencies. Their folder's own .pth files, which point at the checkout, are not read.
    (next((tmp_path / "venv").glob("lib/*/site-packages")) / "dependencies.pth").write_text(
        site.getsitepackages()[0]
    )

    installation = Installation(
        data_folder,
        python.parent,
        PSE_EMBEDDING_MODEL="none",
        DATABASE_URL="postgres://127.0.0.1:1/real",
    )
    with installation.serving("pse", "demo") as server:
        assert "--brand" in server.get("/static/pse/theme.css")
        events = server.submit("/sign-in/?next=/events/", username="officer", password="demo")
        assert int(re.search(r'id="count">(\d+) events', events)[1]) >= 500
        assert "model-written" in events
    assert not (installation.folder / "pse.sqlite3").exists()
