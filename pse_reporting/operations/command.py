"""What the `pse` commands share: results on standard output, messages on standard error."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from ontology.tables import MAX_FILE_BYTES, TableError, TableFile
from pse_reporting.events.scales.in_use import STANDARD_SCALES, stored_scales, using
from pse_reporting.exchange.imports.progress import Progress
from pse_reporting.exchange.models import Stage
from pse_reporting.matching.libraries.keeping import libraries, library_named
from pse_reporting.matching.libraries.reading import finish_reading_libraries, outdated_cases
from pse_reporting.matching.models import Library
from pse_reporting.matching.text.loaded_models import model_problem
from pse_reporting.operations.catching_up import read_on_every_core
from pse_reporting.operations.installing import is_up_to_date
from pse_reporting.operations.progress_bar import ImportBar

_STOPPED_BY_CTRL_C = 130  # Shells report this status.


class PseCommand(BaseCommand):
    """A command that reports a refusal, a bad file or a missing database in a line, with no traceback."""

    requires_system_checks: list[str] = []
    needs_database = True
    if_stopped = "Stopped."  # A command that writes keeps this true to what it has done so far.

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database and not is_up_to_date():
                raise CommandError("The database is missing or out of date. Run `pse init` first.")
            with using(stored_scales() if self.needs_database else STANDARD_SCALES):
                return super().execute(*args, **options)
        except TableError as error:
            raise CommandError(f"The file has problems, so nothing was changed.\n{error}") from None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        except OperationalError as error:
            raise CommandError(f"The database did not answer: {error}") from None
        except KeyboardInterrupt:
            raise CommandError(self.if_stopped, returncode=_STOPPED_BY_CTRL_C) from None
        except BrokenPipeError:
            # As in `pse export_reports | head`. Python would fail again when it flushes the output at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def catch_up(self) -> None:
        """Make the readings that the worker owes, so that no server is needed."""
        with closing(ImportBar([Stage.LEARNING, Stage.READING], self.stderr)) as bar:
            read_on_every_core(bar.show)
        self.tell_of_model_problem()

    def catch_up_on_libraries(self) -> None:
        """The same for the libraries' cases. Call `catch_up` first, which trains the suggester."""
        total = outdated_cases().count()
        with closing(ImportBar([Stage.READING], self.stderr)) as bar:
            finish_reading_libraries(lambda unread: bar.show(Progress(Stage.READING, total - unread, total)))

    def tell_of_model_problem(self) -> None:
        problem = model_problem()
        if problem:
            self.tell(f"{problem} Matching uses words alone.")

    def tell(self, message: str) -> None:
        self.stderr.write(message, style_func=str)


class TableCommand(PseCommand):
    """A command that reads a file of rows. It ends with what the reader remarked, even after a refusal."""

    _file: TableFile | None = None

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument(
            "--encoding", type=_encoding, default="", help="for a file that is not Unicode, as windows-1250"
        )

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        finally:
            self._tell_remarks()

    def open_file(self, name: str, encoding: str) -> TableFile:
        self._file = TableFile(read_file(name), encoding)
        return self._file

    def _tell_remarks(self) -> None:
        if not self._file:
            return
        for remark in self._file.remarks():
            self.tell(remark)
        if not self._file.is_unicode:
            self.tell("To choose an encoding, add an option such as --encoding windows-1250.")


def _encoding(name: str) -> str:
    try:
        if name:
            "a".encode(name)
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"“{name}” is not an encoding. Try one such as windows-1250.") from None
    return name


def named_library(name: str) -> Library:
    library = library_named(name)
    if library is None:
        names = ", ".join(f"“{each}”" for each in libraries()) or "none yet"
        raise CommandError(f"There is no library “{name}”. The libraries are: {names}.")
    return library


def read_file(name: str) -> bytes:
    path = Path(name)
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CommandError(f"The file is over {MAX_FILE_BYTES // 10**6:,} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
