"""`pse suggest` suggests terms for each row of a file."""

import json
from argparse import ArgumentParser
from collections import defaultdict
from typing import Any

from django.core.management.base import CommandError

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.visibility import scope_of
from pse_reporting.exchange.lists.query_rows import read_queries
from pse_reporting.limits import TERMS_AN_EVENT
from pse_reporting.matching.text.suggestions import suggest_to
from pse_reporting.operations.command import TableCommand
from pse_reporting.taxonomy.catalogue import catalogue


class Command(TableCommand):
    help = "Suggest terms for each row of a CSV or Excel file, one JSON line a row. Stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--top", type=int, default=3, help="at most this many terms an axis")

    def handle(self, *, file: str, encoding: str, top: int, **options: Any) -> None:
        if not 1 <= top <= TERMS_AN_EVENT:
            raise CommandError(f"--top must be from 1 to {TERMS_AN_EVENT}.")
        queries, _ = read_queries(self.open_file(file, encoding), catalogue().graph, ["narrative"])
        self.catch_up()
        for query in queries:
            suggestions = _suggestions_by_axis(query.narrative, top)
            self.stdout.write(json.dumps({"id": query.id, "suggestions": suggestions}))


def _suggestions_by_axis(narrative: str, top: int) -> dict[str, list[dict[str, Any]]]:
    by_axis = defaultdict(list)
    for offer in suggest_to(scope_of(OPERATOR), narrative, top=top):
        suggestion = {
            "code": offer.term.code,
            "label": offer.term.label,
            "confidence": offer.confidence,
            "words": offer.words,
        }
        by_axis[offer.term.axis.name].append(suggestion)
    return by_axis
