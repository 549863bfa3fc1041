"""The product as pip installs it, away from the checkout."""

import site
import subprocess
import sys
import zipfile

import pytest

from benchmarks.harness.installation import Installation
from benchmarks.harness.processes import extract
from tests.support import ROOT, need, program

PIP = [sys.executable, "-m", "pip", "--quiet"]


@pytest.fixture(scope="module")
def data_folder(tmp_path_factory):
    """Shared, so that the demo is built once."""
    return tmp_path_factory.mktemp("installed")


def build_wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    return wheel


def development_files_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return [name for name in archive.namelist() if name.startswith(("tests", "benchmarks"))]


def install_in_new_environment(package, environment):
    """Returns the folder of its programs."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    programs = environment / "bin"
    subprocess.run([*PIP, "--python", programs / "python", "install", "--no-deps", package], check=True)
    # Borrow the dependencies. Their folder's own .pth files, which point at the checkout, are not read.
    site_packages = next(environment.glob("lib/*/site-packages"))
    (site_packages / "dependencies.pth").write_text(site.getsitepackages()[0])
    return programs


@pytest.mark.xdist_group("installed")
@pytest.mark.parametrize("source", ["git", "wheel"])
def test_the_demo_runs_when_installed_outside_the_checkout(source, data_folder, tmp_path):
    if source == "wheel":
        package = build_wheel(tmp_path)
        assert not development_files_in(package)
    else:
        program("git")
        need((ROOT / ".git").exists(), "a git checkout")
        package = f"git+{ROOT.as_uri()}"
    programs = install_in_new_environment(package, tmp_path / "venv")

    installation = Installation(
        data_folder,
        programs,
        PSE_EMBEDDING_MODEL="none",
        DATABASE_URL="postgres://127.0.0.1:1/real",
    )
    with installation.serving("pse", "demo") as server:
        assert "--brand" in server.get("/static/pse/styles/theme.css")
        events = server.submit("/sign-in/?next=/events/", username="officer", password="demo")
        assert int(extract(r'id="count">(\d+) events', events)) >= 500
        assert "model-written" in events
    assert not (installation.folder / "pse.sqlite3").exists()
