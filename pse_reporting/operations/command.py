"""What the `pse` commands share: results on standard output, messages on standard error."""

import os
import sys
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from ontology.tables import MAX_FILE_BYTES, TableError
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.loaded_models import model_problem
from pse_reporting.operations.installing import is_up_to_date


class PseCommand(BaseCommand):
    """A command that reports a refusal, a bad file or a missing database in a line, with no traceback."""

    requires_system_checks: list[str] = []
    needs_database = True

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database and not is_up_to_date():
                raise CommandError("The database is missing or out of date. Run `pse init` first.")
            return super().execute(*args, **options)
        except TableError as error:
            raise CommandError(f"The file has problems, so nothing was changed.\n{error}") from None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        except OperationalError as error:
            raise CommandError(f"The database did not answer: {error}") from None
        except BrokenPipeError:
            # As in `pse export_reports | head`. Python would fail again when it flushes the output at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def catch_up(self) -> None:
        """Make the readings that the worker owes, so that no server is needed."""
        finish_readings(lambda waiting: self.tell(f"Reading the reports: {waiting:,} to go."))
        self.tell_of_model_problem()

    def tell_of_model_problem(self) -> None:
        problem = model_problem()
        if problem:
            self.tell(f"{problem} Matching uses words alone.")

    def tell(self, message: str) -> None:
        self.stderr.write(message, style_func=str)


def read_file(name: str) -> bytes:
    path = Path(name)
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CommandError(f"The file is over {MAX_FILE_BYTES // 10**6:,} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
