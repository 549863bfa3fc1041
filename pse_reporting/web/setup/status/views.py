"""The status page, and the metrics for Prometheus."""

import math
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    generate_latest,
)

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, permissions_of, valid_token
from pse_reporting.matching.text.queries import model_problem
from pse_reporting.operations.queries import Status, server_metrics, status
from pse_reporting.web.shared.guards import needs

_FAILED_ITEMS_LISTED = 20


@needs(Permission.ADMINISTER)
def status_page(request: HttpRequest, user: User) -> HttpResponse:
    current = status()
    context = {
        "status": current,
        "owed_count": sum(current.owed.values()),
        "listed_failures": current.failed_items[:_FAILED_ITEMS_LISTED],
        "model_problem": model_problem(),
    }
    return render(request, "setup/status/status.html", context)


def metrics(request: HttpRequest) -> HttpResponse:
    token = valid_token(request.headers.get("Authorization", ""))
    if not token or Permission.ADMINISTER not in permissions_of(token.user):
        return HttpResponse(
            "Send an administrator's token.",
            content_type="text/plain",
            status=HTTPStatus.UNAUTHORIZED,
            headers={"WWW-Authenticate": "Bearer"},
        )
    text = generate_latest(server_metrics()) + generate_latest(_gauges_of(status()))
    return HttpResponse(text, CONTENT_TYPE_LATEST)


def _gauges_of(current: Status) -> CollectorRegistry:
    registry = CollectorRegistry()
    owed = Gauge(
        "pse_work_owed", "Items that wait for the worker, rounded down to ten", ["job"], registry=registry
    )
    for job, count in current.rounded_owed.items():
        owed.labels(job).set(count)

    def add_gauge(name: str, meaning: str, value: float) -> None:
        Gauge(name, meaning, registry=registry).set(value)

    silent_seconds = math.inf if current.worker_silent_seconds is None else current.worker_silent_seconds
    index_age_minutes = current.index_age_seconds // 60
    last_backup = current.last_backup.timestamp() if current.last_backup else 0
    add_gauge("pse_jobs_failing", "Jobs whose last try failed", len(current.failing))
    add_gauge("pse_worker_silent_seconds", "Since the last sweep", silent_seconds)
    add_gauge("pse_index_age_minutes", "Since this machine's index was current", index_age_minutes)
    add_gauge("pse_mail_failures", "Failed tries since mail last went through", current.mail_failures)
    add_gauge("pse_last_backup_timestamp_seconds", "0 for never", last_backup)
    add_gauge("pse_audit_seal_holds", "0 if the log was cut short or rewritten", current.audit_seal_holds)
    return registry
