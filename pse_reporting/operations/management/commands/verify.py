"""`pse verify` checks the audit log and the search index."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from pse_reporting.audit import chain
from pse_reporting.matching.search.index_checks import index_problems
from pse_reporting.operations.command import PseCommand

_PROBLEMS_SHOWN = 100


class Command(PseCommand):
    help = "Check the audit log and this machine's search index, and print the log's latest seal."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seal", help="one that was printed earlier, and must still hold")

    def handle(self, *, seal: str | None, **options: Any) -> None:
        chain.seal()
        problems = [*chain.problems(), *index_problems()]
        if seal and not chain.holds(seal):
            problems.append("The audit log lacks the seal that you gave.")
        if problems:
            raise CommandError("\n".join(problems[:_PROBLEMS_SHOWN]))
        self.tell("The audit log and the search index are sound. The latest seal is:")
        self.stdout.write(chain.latest_seal())
