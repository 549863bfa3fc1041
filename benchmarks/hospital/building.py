"""The demo hospital, and its growth into a large one. Each function runs in a process of its own."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from django.conf import settings
from django.db import connection, transaction

from benchmarks.harness.workload import add_reviews_and_actions
from benchmarks.hospital.history import History
from benchmarks.hospital.organisation import grow_organisation
from benchmarks.hospital.texts import TARGET_AXIS, Storyteller
from pse_reporting.accounts.models import Role, User
from pse_reporting.demo.building import build_demo
from pse_reporting.events.changes import record_change
from pse_reporting.jobs import counters
from pse_reporting.jobs.models import Job
from pse_reporting.matching.feedback.weights import VOTES
from pse_reporting.matching.models import Neighbour, Reading, Vote
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.entity_training import train_finder
from pse_reporting.matching.text.suggester_training import retrain_suggester
from pse_reporting.operations.installing import install
from pse_reporting.scheduler.registry import JOBS, work_owed
from pse_reporting.scheduler.sweeping import failing_jobs, sweep

VOTE_COUNT = 20_000
_DAILY_JOBS = ("clusters", "factor maps", "recommender", "chasing", "verdicts")
_AGREEING_SHARE = 0.7
_SECONDS_WORTH_TELLING = 1


def build_the_demo() -> None:
    install()
    loaded_models.fetch_model_if_missing()
    build_demo()
    let_the_worker_finish()


def grow_the_demo(data: str, event_count: int) -> None:
    chance = Random(0)
    with _timed("the organisation"):
        grow_organisation(chance)
    with _timed("the events"):
        open_ids = History(Storyteller(Path(data), chance), chance).write(event_count)
    with _timed("the reviews, actions and votes"):
        handlers = [*User.objects.with_role(Role.OFFICER), *User.objects.with_role(Role.MANAGER)]
        add_reviews_and_actions(axis=TARGET_AXIS, leads=handlers, chance=chance)
        _add_votes(handlers, chance)
    _tidy_as_autovacuum_would()
    with _timed("training"):
        with transaction.atomic():
            record_change(*open_ids)
        _train_and_keep_the_readings()
    _forget_the_index()
    Job.objects.filter(name__in=_DAILY_JOBS).update(done=0)
    let_the_worker_finish()
    _tidy_as_autovacuum_would()


def let_the_worker_finish() -> None:
    has_more = True
    while has_more:
        for job in JOBS:
            with _timed(job.name):
                sweep([job])
        if failing_jobs():
            raise SystemExit(f"These jobs fail: {failing_jobs()}")
        has_more = any(count for kind, count in work_owed().items() if kind != "mail")


@contextmanager
def _timed(step: str) -> Iterator[None]:
    start = time.process_time()
    yield
    seconds = time.process_time() - start
    if seconds >= _SECONDS_WORTH_TELLING:
        print(f"{seconds:6.1f} s of CPU for {step}", file=sys.stderr)


@transaction.atomic
def _add_votes(voters: list[User], chance: Random) -> None:
    """Each is on a pair of neighbours, with the scores of one of the demo's votes, a little changed."""
    demos = list(Vote.objects.exclude(voter=None))
    pairs = list(Neighbour.objects.order_by("pk").values_list("event", "other"))
    votes = []
    for event_id, match_id in chance.sample(pairs, VOTE_COUNT - len(demos)):
        like = chance.choice(demos)
        vote = Vote(
            voter=chance.choice(voters),
            event_id=event_id,
            match_id=match_id,
            agrees=chance.random() < _AGREEING_SHARE,
            scores={axis: score * chance.uniform(0.5, 1) for axis, score in like.scores.items()},
            measure=like.measure,
            day=like.day,
            number=counters.advance(VOTES),
        )
        votes.append(vote)
    Vote.objects.bulk_create(votes, batch_size=500, ignore_conflicts=True)


def _train_and_keep_the_readings() -> None:
    """A new edition of either model would have every event read again."""
    retrain_suggester()
    suggester = loaded_models.stored_suggester()
    assert suggester
    finder = train_finder(loaded_models.stored_finder())
    Reading.objects.update(edition=suggester.edition, finder_edition=finder.edition)


def _tidy_as_autovacuum_would() -> None:
    """These rows came in minutes, where a hospital's come over years."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def _forget_the_index() -> None:
    """No change row tells of the closed events, so it must be built afresh."""
    shutil.rmtree(settings.DATA_DIR / "index")
