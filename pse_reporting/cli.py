"""The `pse` command."""

import io
import os
import sys
from pathlib import Path

from pse_reporting.command_list import usage


def data_dir() -> Path:
    return Path(os.environ.get("PSE_DATA_DIR") or "~/.pse-reporting").expanduser().resolve()


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "pse_reporting.settings"
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(usage(), end="")
        return
    if sys.argv[1:2] == ["demo"]:
        _keep_apart_from_real_data()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line(["pse", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _keep_apart_from_real_data() -> None:
    """The demo has public passwords, so it must never open a real installation's data."""
    folder = data_dir() / "demo"
    os.environ.update(PSE_DATA_DIR=str(folder), PSE_DEMO="1", DATABASE_URL="", REDIS_URL="")
