from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Batch
from pse_reporting.exchange.importing import undo_import
from pse_reporting.operations.command import PseCommand


class Command(PseCommand):
    help = "Remove the reports of one import."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, help="as the import printed it")

    def handle(self, *, number: int, **options: Any) -> None:
        batch = Batch.objects.filter(pk=number, published=True).first()
        if batch is None:
            raise CommandError(f"There is no import {number} to undo.")
        count = batch.events.count()
        undo_import(actor=OPERATOR, batch=batch)
        self.catch_up()
        self.tell(f"Removed {count:,} reports.")
