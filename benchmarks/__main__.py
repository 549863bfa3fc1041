"""`python -m benchmarks NAME [--data DIR]` runs one benchmark. Its last line is a JSON object."""

import argparse
import json
import os
import tempfile
from importlib import import_module
from pathlib import Path

import django

NAMES = [
    "cases",
    "clusters",
    "explanations",
    "faults",
    "feedback",
    "fixes",
    "graph",
    "import",
    "load",
    "measures",
    "narratives",
    "recommend",
    "scale",
    "terms",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--data", type=Path, default=Path(__file__).resolve().parents[2] / "shared" / "data")
    arguments = parser.parse_args()
    name = "importing" if arguments.name == "import" else arguments.name  # `import` cannot name a module
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="pse_reporting.settings",
            PSE_DATA_DIR=scratch,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        print(json.dumps(import_module(f"benchmarks.{name}").run(arguments.data)))


main()
