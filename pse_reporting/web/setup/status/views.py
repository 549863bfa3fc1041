"""Health, readiness, metrics and the status page."""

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
from pse_reporting.operations.queries import status
from pse_reporting.web.setup.status.middleware import _process
from pse_reporting.web.shared.guards import needs

_ROUNDED_TO = 10


def metrics(request: HttpRequest) -> HttpResponse:
    token = valid_token(request.headers.get("Authorization", ""))
    if not token or Permission.ADMINISTER not in permissions_of(token.user):
        return HttpResponse(
            "Send an administrator's token.", "text/plain", 401, headers={"WWW-Authenticate": "Bearer"}
        )
    now, gauges = status(), CollectorRegistry()
    owed = Gauge(
        "pse_work_owed", "Items that wait for the worker, rounded down to ten", ["job"], registry=gauges
    )
    for job, count in now.owed.items():
        owed.labels(job).set(count // _ROUNDED_TO * _ROUNDED_TO)
    for name, meaning, value in (
        ("jobs_failing", "Jobs whose last try failed", len(now.failing)),
        (
            "worker_silent_seconds",
            "Since the last sweep",
            float("inf") if now.worker_silent_seconds is None else now.worker_silent_seconds,
        ),
        ("index_age_minutes", "Since this machine's index was current", now.index_age_seconds // 60),
        ("mail_failures", "Failed tries since mail last went through", now.mail_failures),
        (
            "last_backup_timestamp_seconds",
            "0 for never",
            now.last_backup.timestamp() if now.last_backup else 0,
        ),
        ("audit_seal_holds", "0 if the log was cut short or rewritten", now.audit_seal_holds),
    ):
        Gauge(f"pse_{name}", meaning, registry=gauges).set(value)
    return HttpResponse(generate_latest(_process) + generate_latest(gauges), CONTENT_TYPE_LATEST)


@needs(Permission.ADMINISTER)
def status_page(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "setup/status/status.html", {"status": status(), "model_problem": model_problem()})
