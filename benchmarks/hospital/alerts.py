"""How long an officer waits for the mail about a death, with the workers idle and with them busy."""

import csv
import io
import queue
import re
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from aiosmtpd.controller import Controller
from django.db import transaction

from benchmarks.harness.deployment import Deployment
from benchmarks.harness.processes import eventually
from benchmarks.harness.reference_data import rows_of
from benchmarks.harness.server import Server, csrf_token_in
from pse_reporting.accounts.models import Role, User
from pse_reporting.demo.people import PASSWORD
from pse_reporting.events.models import Change
from pse_reporting.exchange.imports.uploads import advance_upload, open_sheet, start_upload
from pse_reporting.exchange.models import Upload
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.event_readings import readings_are_current
from pse_reporting.matching.text.loaded_models import stored_suggester

_ADDRESS = "officer@example.org"
_ALERT = b"An event needs a safety officer now."
_IDLE_DEATHS = 15
_IMPORTED_REPORTS = 2_000
_SECONDS_BETWEEN_DEATHS = (1, 2)
_SECONDS_BETWEEN_BULK_STEPS = 2
_SECONDS_TO_WAIT = 600
_TICK = re.compile(r'name="event"\s+value="(\d+:\d+)"')


class Mailbox:
    """It notes when each alert arrives."""

    def __init__(self) -> None:
        self.arrivals: queue.Queue[float] = queue.Queue()

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:  # noqa: N802
        if _ADDRESS in envelope.rcpt_tos and _ALERT in envelope.content:
            self.arrivals.put(time.perf_counter())
        return "250 OK"


@contextmanager
def receiving_mail(port: int) -> Iterator[Mailbox]:
    mailbox = Mailbox()
    controller = Controller(mailbox, hostname="127.0.0.1", port=port)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()


def time_alerts(data: Path, deployment: Deployment, mailbox: Mailbox) -> dict[str, float]:
    """This process must be using the deployment's database."""
    officer = User.objects.get(username="officer")
    officer.notices.update(mail_owed=False)
    User.objects.filter(pk=officer.pk).update(email=_ADDRESS)
    deployment.start_web()
    deployment.start_workers()
    deaths = _Deaths(deployment.server, mailbox)

    deaths.file_one()  # The workers load their models.
    eventually(readings_are_current, _SECONDS_TO_WAIT)
    idle = [deaths.file_one() for _ in range(_IDLE_DEATHS)]

    busy = []
    upload = _start_import(data, officer)
    with _bulk_triage(deployment.server):
        while not _has_been_learned_and_read(upload):
            busy.append(deaths.file_one())
    print(f"{len(busy)} deaths were filed while the workers were busy", file=sys.stderr)
    return {
        "alert_idle_ms": 1000 * median(idle),
        "alert_busy_ms": 1000 * median(busy),
        "alert_busy_worst_ms": 1000 * max(busy),
    }


class _Deaths:
    def __init__(self, server: Server, mailbox: Mailbox) -> None:
        self._server = server
        self._mailbox = mailbox
        self._chance = Random(0)

    def file_one(self) -> float:
        """Returns the seconds from sending the report to the mail's arrival."""
        time.sleep(self._chance.uniform(*_SECONDS_BETWEEN_DEATHS))
        report = {
            "narrative": "Found unresponsive on the night round. CPR was not successful.",
            "harm": "death",
        }
        start = time.perf_counter()
        self._server.api("reports/", body=report)
        arrived_at = self._mailbox.arrivals.get(timeout=_SECONDS_TO_WAIT)
        if arrived_at < start:
            raise RuntimeError("This mail is about an earlier report.")
        return arrived_at - start


def _start_import(data: Path, officer: User) -> Upload:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["id", "narrative"])
    for row in rows_of(data / "cases" / "maude" / "past.csv")[:_IMPORTED_REPORTS]:
        writer.writerow([row["id"], row["narrative"]])
    content = file.getvalue().encode()
    sheet = open_sheet(content)
    with transaction.atomic():
        upload = start_upload(user=officer, name="past.csv", data=content, sheet=sheet)
        Upload.objects.filter(pk=upload.pk).update(state=Upload.State.CHECKED)
        advance_upload(user=officer, upload=upload, to=Upload.State.IMPORTING)
    return upload


def _has_been_learned_and_read(upload: Upload) -> bool:
    upload.refresh_from_db(fields=["state", "batch", "problems"])
    if upload.problems:
        raise RuntimeError(upload.problems)
    suggester = stored_suggester()
    assert suggester
    is_learned = Change.objects.filter(batch__upload=upload, number__lte=suggester.through).exists()
    return is_learned and not Reading.objects.filter(edition=Reading.OWED, event__batch=upload.batch).exists()


@contextmanager
def _bulk_triage(server: Server) -> Iterator[None]:
    """Meanwhile an officer gives a page of the inbox to one colleague after another."""
    server.submit("/sign-in/?next=/account/", username="officer", password=PASSWORD)
    colleague_ids = list(User.objects.with_role(Role.OFFICER).values_list("pk", flat=True))
    stopping = threading.Event()

    def keep_assigning() -> None:
        for colleague_id in cycle(colleague_ids):
            page = server.get("/inbox/?all")
            ticks = _TICK.findall(page)
            token = csrf_token_in(page)
            answer = server.post(
                "/inbox/?all", do="assign", assignee=colleague_id, event=ticks, csrfmiddlewaretoken=token
            )
            if "Done for" not in answer:
                raise RuntimeError("The bulk step was not taken.")
            if stopping.wait(_SECONDS_BETWEEN_BULK_STEPS):
                return

    with ThreadPoolExecutor(1) as pool:
        assigning = pool.submit(keep_assigning)
        try:
            yield
        finally:
            stopping.set()
        assigning.result()
