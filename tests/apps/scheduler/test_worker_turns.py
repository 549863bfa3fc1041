"""No lane of work waits for another, and workers share a backlog."""

import threading

from django.conf import settings

from pse_reporting.jobs.failures import failed_items
from pse_reporting.jobs.lanes import Lane
from pse_reporting.jobs.leases import claim, lease
from pse_reporting.matching.models import Mention, Reading
from pse_reporting.matching.text import chunks, event_mentions, reading_chunks
from pse_reporting.matching.text.event_mentions import update_mentions
from pse_reporting.matching.text.event_readings import finish_readings, update_readings
from pse_reporting.reviews.models import Alert
from pse_reporting.scheduler import tasks
from pse_reporting.scheduler.registry import jobs_in
from pse_reporting.scheduler.sweeping import sweep


def test_a_worker_of_both_queues_gives_one_process_to_bulk_work(monkeypatch):
    started = threading.Event()
    may_finish = threading.Event()
    swept = []

    def sweep_slowly(lane):
        swept.append(lane)
        if not started.is_set():
            started.set()
            may_finish.wait()

    monkeypatch.setattr(tasks, "sweep_as_worker", sweep_slowly)
    busy = threading.Thread(target=tasks.do_bulk_work)
    busy.start()
    started.wait()

    tasks.do_bulk_work()
    tasks.send_alerts()
    may_finish.set()
    busy.join()
    assert swept == [Lane.BULK, Lane.ALERTS]


def test_a_worker_of_both_queues_looks_at_the_urgent_one_first():
    assert list(settings.CELERY_TASK_QUEUES) == ["urgent", "bulk"]
    assert tasks.app.amqp.router.route({}, Lane.ALERTS.task)["queue"].name == "urgent"


def test_an_alert_is_raised_while_routing_is_busy(cast, file):
    event = file(harm="death")
    with lease("routing"):
        sweep(jobs_in(Lane.ALERTS))
    assert Alert.objects.get().event == event
    assert cast.officer.notices.filter(urgent=True).exists()


def unread_ids():
    return list(Reading.objects.filter(edition=Reading.OWED).values_list("pk", flat=True))


def test_a_worker_reads_on_past_a_chunk_that_another_has_claimed(file, monkeypatch):
    monkeypatch.setattr(chunks, "_IDS_A_CHUNK", 1)
    finish_readings()
    file()
    newest = file()
    with claim(f"reading {newest.pk}"):
        update_readings()
        assert unread_ids() == [newest.pk]
    update_readings()
    assert unread_ids() == []


def test_a_worker_finds_mentions_past_a_claimed_chunk_and_a_failing_event(file, monkeypatch):
    monkeypatch.setattr(chunks, "_IDS_A_CHUNK", 1)
    sound, broken, newest = [file(narrative="A rash appeared.") for _ in range(3)]
    finish_readings()
    mentions_in = event_mentions._mentions_in

    def fail_for_one(event, finder):
        if event.pk == broken.pk:
            raise ValueError
        return mentions_in(event, finder)

    monkeypatch.setattr(event_mentions, "_mentions_in", fail_for_one)
    with claim(f"mentions {newest.pk}"):
        update_mentions()
    assert Mention.objects.get().event == sound
    assert failed_items("mentions") == [broken.pk]

    monkeypatch.setattr(event_mentions, "_mentions_in", mentions_in)
    update_mentions()
    assert {mention.event for mention in Mention.objects.all()} == {sound, broken, newest}


def test_an_event_that_cannot_be_read_is_recorded_and_holds_up_no_other(file, monkeypatch):
    broken = file(narrative="Broken")
    sound = file(narrative="The hoist sling tore.")
    fill_in = reading_chunks._fill_in

    def fail_for_one(reading, *models):
        if reading.event_id == broken.pk:
            raise ValueError
        fill_in(reading, *models)

    monkeypatch.setattr(reading_chunks, "_fill_in", fail_for_one)
    finish_readings()
    assert failed_items("reading") == [broken.pk]
    assert Reading.objects.get(pk=sound.pk).words


def test_a_reading_of_text_that_was_erased_meanwhile_is_not_saved(file, monkeypatch):
    event = file(narrative="Adeyemi fell.")
    fill_in = reading_chunks._fill_in
    texts_read = []

    def erase_after_the_first(reading, text, *models):
        fill_in(reading, text, *models)
        texts_read.append(text.narrative)
        if len(texts_read) == 1:
            event.reports.update(narrative="[removed] fell.")
            reading_chunks.record_change(event.pk, erases=True)

    monkeypatch.setattr(reading_chunks, "_fill_in", erase_after_the_first)
    finish_readings()
    assert texts_read == ["Adeyemi fell.", "[removed] fell."]
