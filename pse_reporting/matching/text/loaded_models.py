"""This process's reader and suggester."""

import hashlib
import threading
import uuid
from functools import lru_cache
from uuid import UUID

from django.conf import settings
from django.core.cache import cache

from narrative import Embedder, Reader, Suggester, cotraining
from narrative.dictionary import Dictionary
from narrative.embedding import ModelUnavailableError
from narrative.entities import EntityFinder, EntityKind
from narrative.gazetteer import Gazetteer
from narrative.storing import FORMAT, from_bytes
from pse_reporting.matching.models import StoredFinder, StoredSuggester
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.dictionary import dictionary
from pse_reporting.taxonomy.models import Term

NO_MODEL = "none"
_RETRY_SECONDS = 60
_loading = threading.Lock()


def embedder(*, download: bool = False) -> Embedder | None:
    """None without the model, and the product then matches on words."""
    name = settings.EMBEDDING_MODEL
    if name == NO_MODEL or (not download and cache.get(_problem_key())):
        return None
    try:
        with _loading:
            if download:
                Embedder(name, download=True)
                cache.delete(_problem_key())
            return _load(name)
    except ModelUnavailableError as error:
        cache.set(_problem_key(), str(error), _RETRY_SECONDS)
        return None


def model_problem() -> str:
    """Why there are no embeddings, or nothing if there are."""
    return "" if embedder() else cache.get(_problem_key(), "The embedding model is switched off.")


def _problem_key() -> str:
    return digest_with_model_name("problem")


@lru_cache(maxsize=1)
def _load(name: str) -> Embedder:
    return Embedder(name)


def reader() -> Reader:
    return Reader(dictionary(), embedder())


def term_names() -> Gazetteer[Term]:
    """The labels and synonyms of the terms that are offered. Not "PT", which is mostly a patient."""
    return _term_names(catalogue().accepted)


@lru_cache(maxsize=1)
def _term_names(terms: Catalogue) -> Gazetteer[Term]:
    offered = [term for term in reversed(terms.terms.values()) if not term.retired]
    return Gazetteer(
        [
            *((name, term) for term in offered for name in term.synonyms if len(name) > 2),
            *((term.label, term) for term in offered),
        ]
    )


def stored_suggester() -> StoredSuggester | None:
    return StoredSuggester.objects.defer("data").first()


def suggester() -> Suggester | None:
    """None until the worker has trained the first."""
    stored = stored_suggester()
    return _suggester_at(stored.stamp) if stored and stored.sources.startswith(f"{FORMAT} ") else None


@lru_cache(maxsize=1)
def _suggester_at(stamp: UUID) -> Suggester:
    return from_bytes(bytes(StoredSuggester.objects.values_list("data", flat=True).get()))


def digest_with_model_name(text: str) -> str:
    return hashlib.sha256(f"{settings.EMBEDDING_MODEL} {text}".encode()).hexdigest()


def stored_finder() -> StoredFinder | None:
    return StoredFinder.objects.defer("tagger", "taught").first()


def finder() -> EntityFinder:
    stored = stored_finder()
    return _finder_at(dictionary(), stored.stamp if stored else None)


@lru_cache(maxsize=1)
def _finder_at(words: Dictionary, stamp: uuid.UUID | None) -> EntityFinder:
    stored = StoredFinder.objects.first() or StoredFinder()
    taught = [(phrase, (EntityKind(kind), name) if kind else None) for phrase, kind, name in stored.taught]
    return EntityFinder(words, taught, cotraining.Tagger(bytes(stored.tagger)) if stored.tagger else None)
