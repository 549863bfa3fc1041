"""On SQLite, work on many items waits for whatever goes first."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from django.db import connection

from pse_reporting.jobs import giving_way as turns
from pse_reporting.jobs.giving_way import giving_way, going_first

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has many writers at once")


def begin_as_background_work():
    with closing(connection), giving_way(), connection.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("ROLLBACK")


@pytest.fixture
def endless_patience(monkeypatch):
    monkeypatch.setattr(turns, "_MOST_SECONDS_GIVEN", 60)


def test_background_work_begins_once_a_request_is_over(endless_patience):
    with ThreadPoolExecutor(1) as pool:
        with going_first():
            beginning = pool.submit(begin_as_background_work)
            assert not wait([beginning], timeout=0.2).done
        beginning.result(timeout=30)


def test_a_request_that_gives_way_keeps_nobody_waiting_until_it_goes_on(endless_patience):
    with ThreadPoolExecutor(1) as pool, going_first():
        with giving_way():
            pool.submit(begin_as_background_work).result(timeout=30)
        beginning = pool.submit(begin_as_background_work)
        assert not wait([beginning], timeout=0.2).done
        with giving_way():
            beginning.result(timeout=30)


def test_background_work_goes_on_beside_a_server_that_is_never_idle():
    with ThreadPoolExecutor(1) as pool, going_first():
        beginning = pool.submit(begin_as_background_work)
        assert wait([beginning], timeout=30).done
        beginning.result()
