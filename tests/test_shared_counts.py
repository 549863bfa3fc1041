"""Counts hold across forked processes, expire, and survive a crowded table."""

import os

from pse_reporting.shared_counts import SharedCounts


def test_two_processes_counting_at_once_lose_nothing():
    counts = SharedCounts()
    child = os.fork()
    for _ in range(1_000):
        counts.add("filing", 1, seconds=60)
    if not child:
        os._exit(0)
    os.waitpid(child, 0)
    assert counts.add("filing", 0, seconds=60) == 2_000


def test_a_count_starts_again_once_its_time_is_up():
    counts = SharedCounts()
    counts.add("filing", 5, seconds=0)
    assert counts.add("filing", 1, seconds=60) == 1
    assert counts.add("filing", 1, seconds=0) == 2


def test_a_refund_that_comes_too_late_gives_no_credit():
    counts = SharedCounts()
    counts.add("sign-in", -1, seconds=60)
    assert counts.add("sign-in", 1, seconds=60) == 1


def test_a_flood_of_other_subjects_does_not_push_out_a_high_count():
    counts = SharedCounts(slots=16)
    counts.add("sign-in as olu", 9, seconds=60)
    for number in range(200):
        assert counts.add(f"sign-in as {number}", 1, seconds=60) == 1
    assert counts.add("sign-in as olu", 1, seconds=60) == 10
