"""Prints each package's branch coverage from SlipCover's report, and fails if any is below the floor."""

import json
import sys
from collections import Counter
from pathlib import Path

FLOOR = 90
PACKAGES = ("ontology", "narrative", "similarity", "patterns", "pse_reporting")


def percent_by_package(report):
    covered = Counter()
    missing = Counter()
    for name, file in report["files"].items():
        package = Path(name).parts[0]
        summary = file["summary"]
        covered[package] += summary["covered_lines"] + summary["covered_branches"]
        missing[package] += summary["missing_lines"] + summary["missing_branches"]
    return {package: 100 * covered[package] / (covered[package] + missing[package]) for package in PACKAGES}


if __name__ == "__main__":
    percents = percent_by_package(json.loads(Path(sys.argv[1]).read_text()))
    for package, percent in percents.items():
        print(f"{package}: {percent:.1f}%")
    if min(percents.values()) < FLOOR:
        sys.exit(f"Coverage is below {FLOOR}%.")
