import json
import logging

import pytest
from django.core.management import CommandError

from pse_reporting.accounts.models import Grant, Role
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.audit import chain
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Annotation, Event
from pse_reporting.logs import JsonLines
from pse_reporting.matching.search.index import current_index
from pse_reporting.privacy.oversight import tell_officers
from pse_reporting.scheduler.tasks import QUICK, sweep


def test_views_searches_and_exports_can_be_asked_for_within_each_role(cast, file, browser, api):
    event, manager = file(user=cast.nurse), browser(cast.manager)
    for path in (f"/events/{event.pk}/", "/events/?q=Okafor", "/events/export/"):
        manager.get(path)
    api(cast.manager).get(f"/api/v1/events/{event.pk}/")
    api(cast.manager).post("/api/v1/similar/", {"narrative": "Adeyemi"})
    officer, admin = browser(cast.officer), browser(cast.admin)
    assert "2 entries" in officer.text("/audit/", about=event.reference, did="Viewed", who="manager")
    assert "1 entry" in officer.text("/audit/", did="Exported")
    assert "0 entries" in browser(cast.south_officer).text("/audit/", about=event.reference)
    assert "filed" in officer.text("/audit/", did="Changed")
    assert "filed" not in admin.text("/audit/", did="Changed")
    assert "Okafor" not in admin.text("/audit/") + officer.text("/audit/")
    cast.officer.grants.update(site=None)
    assert all(word in officer.text("/audit/", did="Searched") for word in ("Okafor", "Adeyemi"))


def rewrite_the_chain(entries):
    entries.filter(number=3).update(actor_id=99)
    entries.update(number=None)


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda entries: entries.filter(number=3).update(actor_id=99), "entry 3 has been changed"),
        (lambda entries: entries.filter(number=3).delete(), "missing after number 2"),
        (lambda entries: entries.filter(number__gt=3).delete(), "cut short"),
        (rewrite_the_chain, "rewritten"),
    ],
)
def test_verify_finds_tampering_even_after_more_entries(tamper, finding, cast, pse):
    seal = pse("verify").strip()
    pse("verify", None, "--seal", seal)
    tamper(Entry.objects.all())
    issue_token(user=cast.nurse, name="later")
    chain.seal()
    with pytest.raises(CommandError, match=finding):
        pse("verify")


@pytest.mark.parametrize(
    "slip", [lambda: Event.objects.update(harm="death"), lambda: Annotation.objects.all().delete()]
)
def test_verify_finds_and_discards_an_index_that_disagrees(slip, file, pse):
    file("ST13")
    current_index()
    slip()
    with pytest.raises(CommandError, match="wrong about 1 events"):
        pse("verify")
    assert pse("verify")


def test_officers_hear_when_an_administrator_takes_a_reading_role(cast):
    def urgent_notices():
        chain.seal()
        tell_officers()
        return [notice.path for notice in cast.officer.notices.filter(urgent=True)]

    assert not urgent_notices()
    grants = [Grant(role=Role.ADMINISTRATOR), Grant(role=Role.OFFICER)]
    save_user(administrator=cast.admin, user=cast.admin, grants=grants)
    save_user(administrator=cast.admin, user=cast.officer, grants=[], confirmed=True)
    assert not urgent_notices()
    save_user(administrator=cast.admin, user=cast.officer, grants=[Grant(role=Role.OFFICER)])
    assert urgent_notices() == ["/audit/?about=admin"]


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


def test_a_logged_error_has_its_place_but_not_its_message():
    error = ValueError("Mrs Okafor fell")
    line = JsonLines().format(
        logging.makeLogRecord({"msg": "It failed", "exc_info": (ValueError, error, None)})
    )
    assert json.loads(line)["error"] == "ValueError" and "Okafor" not in line
