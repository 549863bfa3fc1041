"""Showing a long wait on standard error: a bar in a terminal, and a line now and then in a log."""

import sys
import time
from datetime import timedelta

from django.core.management.base import OutputWrapper
from tqdm import tqdm

from pse_reporting.exchange.imports.progress import Progress, time_left
from pse_reporting.exchange.models import Stage

_SECONDS_BETWEEN_LINES = 10


class ProgressBar:
    """Use it with `contextlib.closing`."""

    def __init__(self, stderr: OutputWrapper) -> None:
        self._stderr = stderr
        self._bar: tqdm | None = None
        self._next_line_at = 0.0

    def draw(self, share: float, words: str, *, is_a_new_stage: bool) -> None:
        if self._stderr.isatty():
            self._draw_in_terminal(share, words)
        elif is_a_new_stage or time.monotonic() > self._next_line_at:
            self._stderr.write(f"{share:4.0%} {words}", style_func=str)
            self._next_line_at = time.monotonic() + _SECONDS_BETWEEN_LINES

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _draw_in_terminal(self, share: float, words: str) -> None:
        if self._bar is None:
            layout = "{percentage:3.0f}% |{bar:20}| {desc}"
            self._bar = tqdm(total=1, bar_format=layout, file=sys.stderr, leave=False, dynamic_ncols=True)
        self._bar.n = share
        self._bar.set_description_str(words)


class ImportBar(ProgressBar):
    """One bar for all of these stages of an import, with the time left."""

    def __init__(self, stages: list[Stage], stderr: OutputWrapper) -> None:
        super().__init__(stderr)
        self._stages = stages
        self._shown: Progress | None = None
        self._timed_from = time.monotonic()
        self._share_before = 0.0

    def show(self, progress: Progress) -> None:
        if progress == self._shown:
            return
        is_a_new_stage = self._shown is None or progress.stage != self._shown.stage
        self._shown = progress

        share = progress.share_of(self._stages)
        if is_a_new_stage and progress.stage == Stage.READING:
            self._timed_from = time.monotonic()
            self._share_before = share
        elapsed = timedelta(seconds=time.monotonic() - self._timed_from)
        left = time_left(share, elapsed, share_before=self._share_before)
        words = f"{progress}, {tqdm.format_interval(left.total_seconds())} left" if left else str(progress)
        self.draw(share, words, is_a_new_stage=is_a_new_stage)
