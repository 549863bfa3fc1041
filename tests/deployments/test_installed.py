"""The product as pip installs it, away from the checkout."""

import site
import subprocess
import sys
import zipfile

from benchmarks.harness.installation import Installation
from tests.support import ROOT, need, program

PIP = [sys.executable, "-m", "pip", "--quiet"]
PACKAGES = ("ontology", "narrative", "similarity", "patterns", "pse_reporting")
ASSETS = ("templates/", "static/")


def build_wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    return wheel


def files_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name for name in archive.namelist() if ".dist-info/" not in name}


def files_that_should_be_in_it():
    listed = subprocess.run(
        [program("git"), "ls-files", *PACKAGES, *ASSETS], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return {
        f"pse_reporting/{name}" if name.startswith(ASSETS) else name for name in listed.stdout.splitlines()
    }


def install_in_new_environment(package, environment):
    """Returns the folder of its programs."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    programs = environment / "bin"
    subprocess.run([*PIP, "--python", programs / "python", "install", "--no-deps", package], check=True)
    # Borrow the dependencies. Their folder's own .pth files, which point at the checkout, are not read.
    site_packages = next(environment.glob("lib/*/site-packages"))
    (site_packages / "dependencies.pth").write_text(site.getsitepackages()[0])
    return programs


def test_the_wheel_has_every_file_of_the_product_and_serves_outside_the_checkout(tmp_path):
    need((ROOT / ".git").exists(), "a git checkout")
    wheel = build_wheel(tmp_path)
    assert files_that_should_be_in_it() <= files_in(wheel)
    assert not [name for name in files_in(wheel) if name.startswith(("tests", "benchmarks"))]

    programs = install_in_new_environment(wheel, tmp_path / "venv")
    installation = Installation(tmp_path / "data", programs, PSE_EMBEDDING_MODEL="none")
    with installation.serving("pse", "serve") as server:
        assert "--brand" in server.get("/static/pse/styles/theme.css")
        assert "What happened?" in server.get("/report/")
