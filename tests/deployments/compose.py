"""The project's Compose file, and the program that reads it."""

import shutil
import subprocess

import yaml

from benchmarks.harness.processes import QUIET
from tests.support import ROOT, program

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def compose_command():
    """Docker's plug-in if it is there, or else the program that stands alone."""
    if shutil.which("docker") and subprocess.run(["docker", "compose", "version"], **QUIET).returncode == 0:
        return ["docker", "compose"]
    return [program("docker-compose")]
