"""The worker's building of the model of how closely terms go together."""

import uuid

from narrative import Reader
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Report
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.models import StoredRelatedness
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.text.loaded_models import reader, stored_suggester, suggester
from pse_reporting.matching.text.stored_vectors import embed_published
from similarity.relatedness import Relatedness

REPORTS_IN_THE_CORPUS = 5_000


def update_relatedness() -> None:
    """With each edition of the suggester: when the taxonomy changes or the archive has grown."""
    work_through("relatedness", lambda: stored.edition if (stored := stored_suggester()) else 0, _rebuild)


def _rebuild(start: int, end: int) -> int:
    index, reading, model = current_index(), reader(), suggester()
    assert model
    texts = (
        Report.objects.filter(event__in=visible_to(OPERATOR))
        .order_by("-pk")
        .values_list("narrative", flat=True)
    )
    corpus = (_public_words(reading, text, model.guard) for text in texts[:REPORTS_IN_THE_CORPUS])
    per_term = index.cases.scorer.counts.per_term
    terms = index.catalogue.accepted
    counts = {key: float(per_term[pk]) for key, pk in terms.ids.items()}
    built = Relatedness.build(
        terms.graph, corpus, reading, embed_published, counts if per_term.any() else None
    )
    StoredRelatedness(pk=1, stamp=uuid.uuid4(), data=built.to_bytes()).save()
    return end


def _public_words(reading: Reader, text: str, guard: frozenset[int]) -> str:
    """Curators use the result and read no reports, so it must learn no name."""
    return ". ".join(sentence.plain for sentence in reading.split(text, guard).sentences)
