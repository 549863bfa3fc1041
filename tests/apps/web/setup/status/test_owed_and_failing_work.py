"""Status and the metrics show the work that is owed or failing."""

from pse_reporting.accounts.tokens import issue_token
from pse_reporting.scheduler.tasks import QUICK, sweep


def test_the_status_page_and_metrics_show_owed_and_failing_work(cast, file, browser):
    def broken_job():
        raise RuntimeError

    for _ in range(12):
        file()
    admin = browser(cast.admin)
    headers = {"Authorization": f"Bearer {issue_token(user=cast.admin, name='m', scope='metrics')}"}
    assert "It has never run" in admin.text("/status/")
    assert 'pse_work_owed{job="routing"} 10.0' in browser().get("/metrics", headers=headers).text
    sweep([broken_job, *QUICK])
    assert "tried again: broken job" in admin.text("/status/")
    browser().get("/report/")
    metrics = browser().get("/metrics", headers=headers).text
    assert 'pse_work_owed{job="routing"} 0.0' in metrics
    assert 'route="status"' in metrics and 'route="report"' not in metrics
    assert browser().get("/api/v1/notices/", headers=headers).status_code == 403
    assert [browser().get(path, SERVER_NAME="10.0.0.9").text for path in ("/health/", "/ready/")] == [
        "ok",
        "ok",
    ]
