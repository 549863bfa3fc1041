"""`pse backup` writes the whole installation to one file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import DatabaseError

from pse_reporting.accounts.models import Installation
from pse_reporting.audit import chain
from pse_reporting.audit import log as audit
from pse_reporting.exchange.imports.discarding import discard_abandoned_imports
from pse_reporting.operations.backup import MADE, write_backup
from pse_reporting.operations.command import PseCommand


class Command(PseCommand):
    help = "Write everything, attachments too, to one file. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            discard_abandoned_imports(wait=True)
        except DatabaseError:  # a full disk is a reason to take the backup, and none to refuse it
            self.tell("An unfinished import could not be deleted, so this backup has its hidden reports.")
        try:
            chain.seal()
            rows = write_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        audit.record(None, MADE, Installation.current())
        self.tell(f"Wrote {rows:,} rows to {file}. It is not encrypted: guard it as you do the database.")
