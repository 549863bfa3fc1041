"""Status and the metrics show the work that is owed or failing."""

import pytest

from pse_reporting.accounts.tokens import issue_token
from pse_reporting.jobs.lanes import Lane
from pse_reporting.scheduler.registry import BackgroundJob, jobs_in
from pse_reporting.scheduler.sweeping import sweep


@pytest.fixture
def headers(cast):
    return {"Authorization": f"Bearer {issue_token(user=cast.admin, name='m', scope='metrics')}"}


def test_status_says_when_the_worker_has_never_run(cast, browser):
    assert "It has never run" in browser(cast.admin).text("/status/")


def test_status_names_a_failing_job(cast, browser):
    def broken_job():
        raise RuntimeError

    sweep([BackgroundJob(broken_job, Lane.ALERTS), *jobs_in(Lane.ALERTS, Lane.ROUTINE)])
    assert "tried again: broken job" in browser(cast.admin).text("/status/")


def test_the_metrics_round_owed_work_down_to_ten_until_it_is_done(file, browser, headers):
    for _ in range(12):
        file()
    assert 'pse_work_owed{job="routing"} 10.0' in browser().get("/metrics", headers=headers).text
    sweep(jobs_in(Lane.ROUTINE))
    assert 'pse_work_owed{job="routing"} 0.0' in browser().get("/metrics", headers=headers).text


def test_the_metrics_count_no_visit_to_the_report_form_and_no_finishing(cast, browser, headers):
    browser(cast.admin).get("/status/")
    browser().get("/report/")
    browser().post("/sign-out/")
    metrics = browser().get("/metrics", headers=headers).text
    assert 'route="status"' in metrics
    assert 'route="report"' not in metrics
    assert 'route="sign-out"' not in metrics


def test_a_token_for_metrics_reads_nothing_else(browser, headers):
    assert browser().get("/api/v1/notices/", headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["/health/", "/ready/"])
def test_the_probes_answer_to_any_host_name(cast, browser, path):
    assert browser().get(path, SERVER_NAME="10.0.0.9").text == "ok"
