"""`pse undo_import` removes the reports of one import."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Batch
from pse_reporting.exchange.imports.discarding import discard_abandoned_imports
from pse_reporting.exchange.imports.undoing import digest_of, losses_of_undoing, undo_import
from pse_reporting.operations.command import PseCommand


class Command(PseCommand):
    help = "Remove the reports of one import."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, help="as the import printed it")
        parser.add_argument(
            "--delete-work",
            action="store_true",
            help="also delete what people have added to them",
        )

    def handle(self, *, number: int, delete_work: bool, **options: Any) -> None:
        batch = Batch.objects.filter(pk=number, published=True).first()
        if batch is None:
            raise CommandError(f"There is no import {number} to undo.")
        losses = losses_of_undoing(OPERATOR, batch)
        if losses.by_event and not delete_work:
            raise CommandError(f"{losses.warning}\nNothing was changed. To go ahead, add --delete-work.")
        undo_import(actor=OPERATOR, batch=batch, agreed_to=digest_of(losses.warning))
        discard_abandoned_imports(wait=True)
        self.catch_up()
        self.tell(f"Removed {losses.reports:,} reports.")
