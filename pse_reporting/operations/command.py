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
        except BrokenPipeError:  # as in `pse export_reports | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def catch_up(self) -> None:
        """Do the worker's reading here, so that no server is needed."""
        finish_readings(lambda waiting: self.tell(f"Reading the reports: {waiting:,} to go."))
        if problem := model_problem():
            self.tell(f"{problem} Matching uses words alone.")

    def tell(self, message: str) -> None:
        self.stderr.write(message, style_func=str)


def read_file(name: str) -> bytes:
    try:
        if Path(name).stat().st_size > MAX_FILE_BYTES:
            raise CommandError(f"The file is over {MAX_FILE_BYTES // 10**6:,} MB. Split it.")
        with Path(name).open("rb") as file:
            return file.read()
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
