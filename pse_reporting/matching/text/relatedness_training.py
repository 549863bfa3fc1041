"""The worker's building of the model of how closely terms go together."""

import uuid
from collections.abc import Iterator

from narrative import Reader
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Report
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.models import StoredRelatedness
from pse_reporting.matching.search.index import Index, current_index
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.name_guard import public_passage
from pse_reporting.matching.text.stored_vectors import embed_names
from similarity.relatedness import Relatedness

_REPORTS_IN_THE_CORPUS = 5_000


def update_relatedness() -> None:
    """Build it with each edition of the suggester: when the taxonomy changes or the archive has grown."""
    work_through("relatedness", _suggester_edition, _rebuild)


def _suggester_edition() -> int:
    stored = loaded_models.stored_suggester()
    return stored.edition if stored else 0


def _rebuild(start: int, end: int) -> int:
    index = current_index()
    reader = loaded_models.reader()
    graph = index.catalogue.accepted.graph
    built = Relatedness.build(graph, _corpus_without_names(reader), reader, embed_names, _term_use(index))
    StoredRelatedness(pk=1, stamp=uuid.uuid4(), data=built.to_bytes()).save()
    return end


def _corpus_without_names(reader: Reader) -> Iterator[str]:
    """The newest reports' public words. Curators use the model and read no reports, so it learns no name."""
    suggester = loaded_models.suggester()
    assert suggester
    reports = Report.objects.filter(event__in=visible_to(OPERATOR)).order_by("-pk")
    for narrative in reports.values_list("narrative", flat=True)[:_REPORTS_IN_THE_CORPUS]:
        passage = public_passage(reader.read(narrative), suggester)
        yield ". ".join(sentence.plain for sentence in passage.sentences)


def _term_use(index: Index) -> dict[tuple[str, str], float] | None:
    """How many events count under each term, by its axis and code. It is None while no event is tagged."""
    events_per_term = index.cases.scorer.counts.per_term
    if not events_per_term.any():
        return None
    term_ids = index.catalogue.accepted.ids
    return {axis_and_code: float(events_per_term[pk]) for axis_and_code, pk in term_ids.items()}
