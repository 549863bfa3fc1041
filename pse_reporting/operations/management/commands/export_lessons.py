"""`pse export_lessons` writes published lessons for another hospital to load as a library."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError
from django.db.models import QuerySet

from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.models import Lesson
from pse_reporting.limits import CREDIT_LENGTH
from pse_reporting.operations.command import PseCommand
from pse_reporting.privacy.sharing_lessons import (
    LessonsFile,
    own_lessons,
    preview_lessons_file,
    share_lessons,
)
from pse_reporting.reviews.corrective_actions.elsewhere import in_a_line


class Command(PseCommand):
    help = "Write published lessons, with their actions and effects, for another hospital's library."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--lesson", type=int, action="append", default=[], help="only this one, by id; can be repeated"
        )
        parser.add_argument("--source", help="whom to credit; the installation's name unless it is given")
        parser.add_argument("--terms-of-use", default="", help="what you allow and ask for")
        parser.add_argument(
            "--keep", action="append", default=[], help="flagged words that identify no one; can be repeated"
        )
        parser.add_argument(
            "--replace", action="append", default=[], help="words that the check missed; can be repeated"
        )
        parser.add_argument(
            "--preview", action="store_true", help="only print it for reading, and write no file"
        )

    def handle(
        self,
        *,
        lesson: list[int],
        source: str | None,
        terms_of_use: str,
        keep: list[str],
        replace: list[str],
        preview: bool,
        **_: Any,
    ) -> None:
        source = source or Installation.current().name or "A hospital"
        if max(len(source), len(terms_of_use)) > CREDIT_LENGTH:
            raise CommandError(
                f"Shorten the source and the terms of use to {CREDIT_LENGTH:,} characters each."
            )
        file = preview_lessons_file(
            officer=OPERATOR,
            lessons=_chosen(lesson),
            source=source,
            terms_of_use=terms_of_use,
            kept=keep,
            missed=replace,
        )
        if preview:
            self.stdout.write("\n".join(_for_reading(file)))
            self._tell_what_was_found(file)
            return
        self.tell("\n".join(_for_reading(file)))
        self._tell_what_was_found(file)
        if sys.stdin.isatty():
            self._ask_to_go_on()
        self.stdout.write(share_lessons(officer=OPERATOR, file=file, previewed=file.digest))

    def _ask_to_go_on(self) -> None:
        self.tell("Have you read it, and may it leave the hospital? Type yes or no.")
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise CommandError("Nothing was shared.")

    def _tell_what_was_found(self, file: LessonsFile) -> None:
        self.tell(f"Lessons: {len(file.lessons):,}.")
        if file.flagged:
            phrases = ", ".join(f"“{phrase}”" for phrase in file.flagged)
            self.tell(f"These were flagged, and replaced unless --keep names them: {phrases}.")
        for label in file.withheld_labels:
            self.tell(f"The term “{label}” is left out, since its name has flagged words.")
        for lesson in file.quoting_reports:
            self.tell(f"Lesson {lesson.id} repeats the words of a report, which were left out. Reword it.")
        for lesson in file.adopted:
            self.tell(f"Lesson {lesson.id} was adopted. Check that its source lets you pass it on.")
        self.tell("The check misses some identifiers, so read every lesson before you send the file.")


def _for_reading(file: LessonsFile) -> Iterator[str]:
    yield f"From {file.source}. {file.terms_of_use}".strip()
    for lesson in file.lessons:
        yield f"\nLesson {lesson.id}, {lesson.year}: {lesson.title}"
        yield f"What happened: {lesson.what_happened}"
        yield f"What helped: {lesson.what_helped}"
        yield f"Terms: {', '.join(term.label for term in lesson.terms) or 'none'}"
        yield from (f"Action: {in_a_line(action)}" for action in lesson.actions)
        if lesson.credit:
            yield lesson.credit
    yield ""


def _chosen(ids: list[int]) -> QuerySet[Lesson]:
    published = published_lessons()
    missing = set(ids).difference(published.values_list("pk", flat=True))
    if missing:
        raise CommandError(f"No published lesson has the id {min(missing)}.")
    return published.filter(pk__in=ids) if ids else own_lessons()
