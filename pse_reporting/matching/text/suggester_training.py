"""Training the suggester again when the tags, the taxonomy or the dictionary have moved on."""

import uuid
from dataclasses import replace

from narrative import Example, Reader, train_suggester
from narrative.storing import FORMAT, to_bytes
from narrative.training import MOST_EXAMPLES, starter_examples
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.events.listing import is_tagged
from pse_reporting.events.models import Change
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.matching.models import Reading, StoredSuggester
from pse_reporting.matching.text.loaded_models import embedder, reader, stored_suggester
from pse_reporting.matching.text.stored_vectors import embed_published, vector_from_bytes
from pse_reporting.taxonomy.catalogue import TAXONOMY, Catalogue, catalogue
from pse_reporting.taxonomy.dictionary import DICTIONARY

_EXAMPLES_TO_EACH_CHANGE = 100  # with 3,000 examples, thirty changes are worth a new training
_GROWTH_FOR_AN_EDITION = 1.25


def _sources() -> str:
    return f"{FORMAT} {counters.value(TAXONOMY)} {counters.value(DICTIONARY)}"


def _embedder_name() -> str:
    return model.name if (model := embedder()) else ""


def suggester_is_outdated(stored: StoredSuggester | None) -> bool:
    return stored is None or (stored.sources, stored.embedded_by) != (_sources(), _embedder_name())


def has_more_to_learn(stored: StoredSuggester) -> bool:
    edits = Change.objects.filter(number__gt=stored.through, derived=False)
    enough = 1 if stored.day < today() else max(1, stored.examples // _EXAMPLES_TO_EACH_CHANGE)
    if erasures(stored.through).exists():
        return True
    return not stored.complete or edits[:enough].count() == enough or edits.exclude(batch=None).exists()


def retrain_suggester() -> None:
    before, sources, through = stored_suggester(), _sources(), counters.value(CHANGES)
    outdated, terms, reading = suggester_is_outdated(before), catalogue().accepted, reader()
    model_name = reading.embedder.name if reading.embedder else ""
    lacking_vectors = Reading.objects.exclude(embedded_by=model_name)
    if model_name and before and before.embedded_by != model_name:
        lacking_vectors.update(edition=Reading.OWED)
    complete = not Reading.objects.filter(edition=Reading.OWED).exists()
    own = _tagged_events(terms, reading, model_name)
    trained = train_suggester(terms.graph, own + _starter_examples(terms, reading), reading, embed_published)

    edition, edition_examples = (before.edition, before.edition_examples) if before else (0, 0)
    if outdated or len(own) > edition_examples * _GROWTH_FOR_AN_EDITION or (before and not before.complete):
        edition, edition_examples = edition + 1, len(own)
    StoredSuggester(
        pk=1,
        stamp=uuid.uuid4(),
        data=to_bytes(trained),
        sources=sources,
        embedded_by=model_name,
        dimensions=reading.embedder.dimensions if reading.embedder else 0,
        through=through,
        examples=len(own),
        complete=complete,
        day=today(),
        edition=edition,
        edition_examples=edition_examples,
    ).save()


def _tagged_events(terms: Catalogue, reading: Reader, model_name: str) -> list[Example]:
    """The newest events with confirmed tags. A suggestion is never one."""
    events = visible_to(OPERATOR).filter(is_tagged(), reading__edition__gt=Reading.OWED).order_by("-pk")
    examples = []
    for event in (
        events.select_related("reading")
        .prefetch_related("reports", "annotations")[:MOST_EXAMPLES]
        .iterator(500)
    ):
        passage = reading.split(event.narrative)
        if event.reading.embedded_by == model_name:
            passage = passage.with_vector(vector_from_bytes(event.reading.vector))
        if passage.sentences:
            examples.append(Example(passage, terms.tags(pk for pk in event.term_ids() if pk in terms.terms)))
    return examples


def _starter_examples(terms: Catalogue, reading: Reader) -> list[Example]:
    examples = [Example(reading.split(text), tags) for text, tags in starter_examples(terms.graph)]
    passages = reading.embed([example.passage for example in examples], embed_published)
    return [replace(example, passage=passage) for example, passage in zip(examples, passages, strict=True)]
