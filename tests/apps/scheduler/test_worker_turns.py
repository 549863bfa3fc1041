"""Celery's processes take turns at the slow jobs."""

import threading

from pse_reporting.scheduler import tasks


def test_a_celery_process_stays_free_for_alerts_while_another_does_slow_jobs(monkeypatch):
    started = threading.Event()
    may_finish = threading.Event()
    swept = []

    def sweep(jobs):
        swept.append(jobs)
        if jobs is tasks.SLOW and not started.is_set():
            started.set()
            may_finish.wait()

    monkeypatch.setattr(tasks, "sweep_as_worker", sweep)
    busy = threading.Thread(target=tasks.take_turn)
    busy.start()
    started.wait()

    tasks.take_turn()
    may_finish.set()
    busy.join()
    assert swept == [tasks.QUICK, tasks.SLOW, tasks.QUICK]
