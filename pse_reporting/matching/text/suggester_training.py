"""Training the suggester again when the tags, the taxonomy or the dictionary have moved on."""

import uuid
from functools import lru_cache

from narrative import Example, Passage, Reader, train_suggester
from narrative.starter_texts import starter_examples
from narrative.suggester.suggesting import FORMAT
from narrative.suggester.training import MOST_EXAMPLES
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.events.listing import is_tagged
from pse_reporting.events.models import Change
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.matching.models import Reading, StoredSuggester
from pse_reporting.matching.text import loaded_models, training_passages
from pse_reporting.matching.text.event_texts import texts_of_events
from pse_reporting.taxonomy.catalogue import TAXONOMY, Catalogue, catalogue
from pse_reporting.taxonomy.dictionary import DICTIONARY

# With 3,000 examples, thirty edits are worth a new training.
_EXAMPLES_TO_EACH_EDIT = 100
_GROWTH_FOR_AN_EDITION = 1.25
_EVENTS_A_FETCH = 500
_STARTER_PASSAGES_KEPT = 2_000


def suggester_is_outdated(stored: StoredSuggester) -> bool:
    """Whether the format, the taxonomy, the dictionary or the embedding model has changed since."""
    return stored.sources != _current_sources() or stored.embedded_by != _embedder_name()


def _current_sources() -> str:
    return f"{FORMAT} {counters.value(TAXONOMY)} {counters.value(DICTIONARY)}"


def _embedder_name() -> str:
    embedder = loaded_models.embedder()
    return embedder.name if embedder else ""


def has_more_to_learn(stored: StoredSuggester) -> bool:
    """Whether the events have changed enough since its training, or it has something to forget."""
    if erasures(stored.through).exists():
        return True
    edits = Change.objects.filter(number__gt=stored.through, derived=False)
    enough = _edits_worth_a_training(stored)
    if edits[:enough].count() == enough:
        return True
    imports = edits.exclude(batch=None)
    return imports.exists()


def _edits_worth_a_training(stored: StoredSuggester) -> int:
    if stored.day < today():
        return 1
    return max(1, stored.examples // _EXAMPLES_TO_EACH_EDIT)


def retrain_suggester() -> None:
    """Train and store the suggester that replaces the previous one."""
    previous = loaded_models.stored_suggester()
    # The counters are read first, so that a change made during the training leaves the suggester outdated.
    stored = StoredSuggester(
        pk=1, stamp=uuid.uuid4(), sources=_current_sources(), through=counters.value(CHANGES)
    )
    terms = catalogue().accepted
    reader = loaded_models.reader()
    stored.embedded_by = reader.embedder.name if reader.embedder else ""
    stored.dimensions = reader.embedder.dimensions if reader.embedder else 0
    if previous and stored.embedded_by and stored.embedded_by != previous.embedded_by:
        _owe_readings_again(not_embedded_by=stored.embedded_by)

    training_passages.forget()
    own_examples = _examples_from_events(terms, reader)
    examples = own_examples + _starter_examples(terms, reader)
    stored.data = train_suggester(terms.graph, examples, reader).to_bytes()
    stored.examples = len(own_examples)
    stored.day = today()
    _set_edition(stored, previous)
    stored.save()


def _owe_readings_again(*, not_embedded_by: str) -> None:
    Reading.objects.exclude(embedded_by=not_embedded_by).update(edition=Reading.OWED)


def _set_edition(stored: StoredSuggester, previous: StoredSuggester | None) -> None:
    """A new edition has every reading made again, so one starts only when the suggester differs much."""
    if previous and not _differs_much(stored, previous):
        stored.edition = previous.edition
        stored.edition_examples = previous.edition_examples
    else:
        stored.edition = previous.edition + 1 if previous else 1
        stored.edition_examples = stored.examples


def _differs_much(stored: StoredSuggester, previous: StoredSuggester) -> bool:
    return (
        stored.sources != previous.sources
        or stored.embedded_by != previous.embedded_by
        or stored.examples > previous.edition_examples * _GROWTH_FOR_AN_EDITION
    )


def _examples_from_events(terms: Catalogue, reader: Reader) -> list[Example]:
    """The newest events with confirmed tags. A suggestion is never an example."""
    tagged = visible_to(OPERATOR).filter(is_tagged())
    newest_ids = list(tagged.order_by("-pk").values_list("pk", flat=True)[:MOST_EXAMPLES])
    examples = []
    for first in range(0, len(newest_ids), _EVENTS_A_FETCH):
        events = texts_of_events(newest_ids[first : first + _EVENTS_A_FETCH])
        passages = training_passages.read_and_keep(reader, [event.narrative for event in events])
        for event, passage in zip(events, passages, strict=True):
            if passage.sentences:
                accepted_ids = [term_id for term_id in event.term_ids if term_id in terms.terms]
                examples.append(Example(passage, terms.tags(accepted_ids)))
    return examples


def _starter_examples(terms: Catalogue, reader: Reader) -> list[Example]:
    return [Example(_passage_of_example(text, reader), tags) for text, tags in starter_examples(terms.graph)]


@lru_cache(maxsize=_STARTER_PASSAGES_KEPT)
def _passage_of_example(text: str, reader: Reader) -> Passage:
    return reader.read(text)
