"""`pse restore` fills a new installation from a backup."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError

from pse_reporting.accounts.models import Installation
from pse_reporting.audit import log as audit
from pse_reporting.matching.text.loaded_models import fetch_model_if_missing
from pse_reporting.operations.backup import restore_backup
from pse_reporting.operations.command import PseCommand
from pse_reporting.operations.installing import install, sole_installer


class Command(PseCommand):
    help = "Fill a new installation from a backup of either deployment."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        with sole_installer():
            try:
                rows = restore_backup(file)
            except OSError as error:
                raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
            call_command("migrate", verbosity=0)
        audit.record(None, "backup.restored", Installation.current())
        install()  # An earlier release's backup gets what an upgrade brings.
        fetch_model_if_missing()
        self.tell(f"Restored {rows:,} rows.")
