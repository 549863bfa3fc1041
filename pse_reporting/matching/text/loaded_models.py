"""The text models that this process has loaded: the embedder, reader, suggester and entity finder."""

import hashlib
from functools import lru_cache
from uuid import UUID

from django.conf import settings
from django.core.cache import cache

from narrative import Embedder, Reader, Suggester
from narrative.cotraining import Tagger
from narrative.dictionary import Dictionary
from narrative.embedding.sentence_model import ModelUnavailableError, SentenceModel
from narrative.entities import EntityFinder, EntityKind
from narrative.gazetteer import Gazetteer
from narrative.suggester.suggesting import FORMAT
from pse_reporting.matching.models import StoredFinder, StoredSuggester
from pse_reporting.remembering import remembered
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.dictionary import dictionary
from pse_reporting.taxonomy.models import Term
from pse_reporting.thread_locks import fork_safe_lock

NO_MODEL = "none"
_RETRY_SECONDS = 60
# A shorter synonym is too often something else: "PT" is mostly a patient.
_SHORTEST_SYNONYM = 3

_loading = fork_safe_lock()  # The server can fork while it loads a model that it has just fetched.
_loading_suggester = fork_safe_lock()  # Or every request that met a new one would load it too.


def embedder() -> Embedder | None:
    """The embedding model, or None if it is switched off or unavailable. Matching then uses words alone."""
    return None if cache.get(_problem_key()) else load_embedder()


def load_embedder() -> Embedder | None:
    """Try now, even if it has just failed. Until a missing one is loaded, `embedder` does not wait for it."""
    name = settings.EMBEDDING_MODEL
    if name == NO_MODEL:
        return None
    try:
        with _loading:
            loaded = _embedder_named(name)
    except ModelUnavailableError as error:
        cache.set(_problem_key(), str(error), _RETRY_SECONDS)
        return None
    cache.delete(_problem_key())
    return loaded


@lru_cache(maxsize=1)
def _embedder_named(name: str) -> Embedder:
    return Embedder(name)


def fetch_model_if_missing() -> None:
    """No lock is held while it is fetched, so requests go on meanwhile with words alone."""
    if settings.EMBEDDING_MODEL == NO_MODEL or embedder():
        return
    try:
        SentenceModel(settings.EMBEDDING_MODEL, download=True)
    except ModelUnavailableError as error:
        cache.set(_problem_key(), str(error), _RETRY_SECONDS)
    else:
        load_embedder()


def model_problem() -> str:
    """Why there are no embeddings, or an empty string if there are."""
    if embedder():
        return ""
    problem: str = cache.get(_problem_key(), "The embedding model is switched off.")
    return problem


def _problem_key() -> str:
    return hashlib.sha256(f"{settings.EMBEDDING_MODEL} problem".encode()).hexdigest()


def reader() -> Reader:
    return Reader(dictionary(), embedder())


def term_names() -> Gazetteer[Term]:
    """The labels and synonyms of the terms that are offered."""
    return _term_names_in(catalogue().accepted)


@lru_cache(maxsize=1)
def _term_names_in(terms: Catalogue) -> Gazetteer[Term]:
    # Where a name is given twice the later wins, so a label beats a synonym and an earlier term a later one.
    offered = [term for term in reversed(terms.terms.values()) if not term.retired]
    synonyms = []
    for term in offered:
        synonyms += [(synonym, term) for synonym in term.synonyms if len(synonym) >= _SHORTEST_SYNONYM]
    labels = [(term.label, term) for term in offered]
    return Gazetteer(synonyms + labels)


@remembered
def stored_suggester() -> StoredSuggester | None:
    """The suggester's row, without the large model itself."""
    return StoredSuggester.objects.defer("data").first()


def suggester() -> Suggester | None:
    """The suggester, or None until the worker has trained one in this release's format."""
    stored = stored_suggester()
    if stored is None or not stored.sources.startswith(f"{FORMAT} "):
        return None
    with _loading_suggester:
        return _suggester_at(stored.stamp)


@lru_cache(maxsize=1)
def _suggester_at(stamp: UUID) -> Suggester:
    """The stamp is only the cache's key."""
    data = StoredSuggester.objects.values_list("data", flat=True).get()
    return Suggester.from_bytes(bytes(data))


def stored_finder() -> StoredFinder | None:
    """The entity finder's row, without the large tagger and phrases."""
    return StoredFinder.objects.defer("tagger", "taught").first()


def finder() -> EntityFinder:
    """The entity finder, with whatever officers' corrections have taught it."""
    stored = stored_finder()
    return _finder_at(dictionary(), stored.stamp if stored else None)


@lru_cache(maxsize=1)
def _finder_at(words: Dictionary, stamp: UUID | None) -> EntityFinder:
    """The stamp is only part of the cache's key."""
    stored = StoredFinder.objects.first() or StoredFinder()
    taught = []
    for phrase, kind, name in stored.taught:
        entity = (EntityKind(kind), name) if kind else None
        taught.append((phrase, entity))
    tagger = Tagger(bytes(stored.tagger)) if stored.tagger else None
    return EntityFinder(words, taught, tagger)
