"""A large hospital beside the demo, on both deployments. Each figure is the worse of the two."""

import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from benchmarks.harness.database import use_database
from benchmarks.harness.deployment import Deployment, deployed
from benchmarks.harness.figures import Figures, prefixed, rounded
from benchmarks.harness.installation import Installation
from benchmarks.harness.processes import free_port
from benchmarks.hospital.alerts import Mailbox, receiving_mail, time_alerts
from benchmarks.hospital.backlog import seconds_to_read
from benchmarks.hospital.building import build_the_demo, grow_the_demo
from benchmarks.hospital.exports import download
from benchmarks.hospital.pages import time_pages

EVENTS = 100_000

_WORSE_OF = {
    "daily_large_over_demo": max,
    "analysis_large_over_demo": max,
    "most_queries": max,
    "alert_busy_over_idle": max,
    "two_workers_over_one": min,
    "export_memory_10x": max,
}

_Pages = dict[str, dict[str, Any]]


def run(data: Path) -> Figures:
    scratch = settings.DATA_DIR
    demo = Installation(scratch / "demo")
    demo.call(build_the_demo)
    backup = scratch / "demo.zip"
    demo.pse("backup", backup)

    by_deployment = {}
    for name in ("embedded", "hospital"):
        mail_port = free_port()
        options = {"PSE_REQUIRE_TOTP": "0", "PSE_SMTP_URL": f"smtp://127.0.0.1:{mail_port}"}
        with (
            receiving_mail(mail_port) as mailbox,
            deployed(scratch / name, is_hospital=name == "hospital", **options) as deployment,
        ):
            deployment.web.pse("restore", backup)
            by_deployment[name] = _measure(data, deployment, mailbox)
            print(name, by_deployment[name], file=sys.stderr)

    figures = {
        key: worse(measured[key] for measured in by_deployment.values()) for key, worse in _WORSE_OF.items()
    }
    for name, measured in by_deployment.items():
        figures.update(prefixed(f"{name}_", measured))
    return figures


def _measure(data: Path, deployment: Deployment, mailbox: Mailbox) -> Figures:
    installation = deployment.web
    small_pages = installation.call(time_pages)
    installation.call(grow_the_demo, data, EVENTS)
    large_pages = installation.call(time_pages)
    figures = _compare_pages(small_pages, large_pages)
    figures.update(_measure_exports(installation))

    use_database(deployment.socket_folder, installation.folder)
    figures["two_workers_over_one"] = seconds_to_read(installation, 1) / seconds_to_read(installation, 2)
    figures.update(time_alerts(data, deployment, mailbox))
    figures["alert_busy_over_idle"] = figures["alert_busy_ms"] / figures["alert_idle_ms"]
    connection.close()
    return rounded(figures, 2)


def _compare_pages(small: _Pages, large: _Pages) -> Figures:
    ratios = {page: large[page]["ms"] / small[page]["ms"] for page in small}
    for page, ratio in ratios.items():
        times = f"{small[page]['ms']:6.0f} ms {large[page]['ms']:6.0f} ms {ratio:5.1f} times"
        queries = f"{small[page]['queries']} and {large[page]['queries']} queries"
        print(f"{page:20} {times}, {queries}", file=sys.stderr)
    return {
        "daily_large_over_demo": max(ratio for page, ratio in ratios.items() if small[page]["is_daily"]),
        "analysis_large_over_demo": max(
            ratio for page, ratio in ratios.items() if not small[page]["is_daily"]
        ),
        "most_queries": max(cost["queries"] for cost in [*small.values(), *large.values()]),
    }


def _measure_exports(installation: Installation) -> Figures:
    tenth = installation.call(download, EVENTS // 10)
    whole = installation.call(download, EVENTS)
    return {
        "export_memory_10x": whole["peak_megabytes"] / tenth["peak_megabytes"],
        **prefixed("export_", whole),
    }
