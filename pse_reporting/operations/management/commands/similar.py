"""`pse similar` ranks the stored events for each row of a file."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ontology.text import squash
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.exchange.lists.query_rows import QueryRow, read_queries
from pse_reporting.limits import MATCHES_A_SEARCH
from pse_reporting.matching.feedback.weights import weighted_axes
from pse_reporting.matching.libraries.searching import ranked_in
from pse_reporting.matching.models import Library
from pse_reporting.matching.search.similar import Options, query_of, similar_to
from pse_reporting.operations.command import TableCommand, named_library
from pse_reporting.taxonomy.catalogue import catalogue
from similarity import Match
from similarity.measures import DEFAULT_MEASURE, Measure


class Command(TableCommand):
    help = "Rank the events, or a library's cases, for each row of a CSV or Excel file. Stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--top", type=int, default=10)
        parser.add_argument(
            "--measure", choices=[measure.value for measure in Measure], default=DEFAULT_MEASURE
        )
        parser.add_argument(
            "--axis", action="append", default=[], help="score only this axis; can be repeated"
        )
        parser.add_argument("--terms-only", action="store_true", help="confirmed terms at equal weights")
        parser.add_argument("--library", help="rank the cases of this library, and not the events")

    def handle(
        self,
        *,
        file: str,
        encoding: str,
        top: int,
        measure: str,
        axis: list[str],
        terms_only: bool,
        library: str | None,
        **_: Any,
    ) -> None:
        if not 1 <= top <= MATCHES_A_SEARCH:
            raise CommandError(f"--top must be from 1 to {MATCHES_A_SEARCH:,}.")
        options = Options(top, Measure(measure), _axis_names(axis), terms_only=terms_only)
        searched = None if library is None else named_library(library)
        queries, ignored = read_queries(self.open_file(file, encoding), catalogue().graph)
        if ignored:
            self.tell(f"Ignored, being neither fields nor axes: {', '.join(ignored)}.")
        untagged = [query for query in queries if not query.tags]
        empty = [query for query in untagged if terms_only or not query.narrative]
        if empty:
            self.tell(f"{len(empty):,} rows have nothing to match on.")
        self.catch_up()
        if searched:
            self.catch_up_on_libraries()
        for query in queries:
            matches = _cases_in(searched, query, options) if searched else _events_like(query, options)
            self.stdout.write(json.dumps({"id": query.id, "matches": matches}))


def _events_like(query: QueryRow, options: Options) -> list[dict[str, object]]:
    cases = similar_to(OPERATOR, query.narrative, query.tags, options, with_serious=False)
    return [_as_printed(case.event.reference, case.match) for case in cases.ranked]


def _cases_in(library: Library, query: QueryRow, options: Options) -> list[dict[str, object]]:
    compared = query_of(OPERATOR, query.narrative, query.tags, options)
    matches = ranked_in(OPERATOR, library, compared, options)
    return [_as_printed(found.case.reference, found.match) for found in matches]


def _as_printed(reference: str, match: Match) -> dict[str, object]:
    return {"id": reference, "score": match.score, "close": match.close, "axes": match.axes}


def _axis_names(typed_names: list[str]) -> list[str]:
    """The axes' own names, however they were spelt."""
    names = {squash(name): name for name in weighted_axes()}
    for typed in typed_names:
        if squash(typed) not in names:
            raise CommandError(f"There is no axis “{typed}”. The axes are: {', '.join(names.values())}.")
    return [names[squash(typed)] for typed in typed_names]
