"""`python -m benchmarks NAME [--data DIR]` runs one benchmark, and ends by printing a JSON object."""

import argparse
import json
import os
import tempfile
from importlib import import_module
from pathlib import Path

import django

MODULE_BY_NAME = {
    "cases": "benchmarks.cases",
    "charts": "benchmarks.charts",
    "clusters": "benchmarks.clusters",
    "explanations": "benchmarks.explanations",
    "faults": "benchmarks.faults",
    "feedback": "benchmarks.feedback",
    "fixes": "benchmarks.fixes",
    "graph": "benchmarks.graph",
    "hospital": "benchmarks.hospital",
    "import": "benchmarks.importing",
    "load": "benchmarks.load",
    "measures": "benchmarks.measures",
    "narratives": "benchmarks.narratives",
    "recommend": "benchmarks.recommend",
    "scale": "benchmarks.scale",
    "terms": "benchmarks.terms",
    "throughput": "benchmarks.throughput",
    "ward": "benchmarks.ward",
}
DEFAULT_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("name", choices=list(MODULE_BY_NAME))
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="pse_reporting.settings",
            PSE_DATA_DIR=scratch,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        # Some benchmarks import models, which Django allows only once it is set up.
        benchmark = import_module(MODULE_BY_NAME[arguments.name])
        figures = benchmark.run(arguments.data)
        print(json.dumps(figures))


main()
