"""Doing ahead of time what a request would otherwise wait for."""

import logging
import time
from collections.abc import Callable
from importlib import import_module

from django.conf import settings
from django.db import close_old_connections

from pse_reporting.audit.chain import seal
from pse_reporting.matching.libraries.shelves import shelves
from pse_reporting.matching.search.index import tidy_index
from pse_reporting.matching.search.warming import load_text_models
from similarity.warming import compile_kernels

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_ROUNDS = 5


def warm_up() -> None:
    """Before the server listens. The index is left for later: building one must not keep filing waiting."""
    import_module(settings.ROOT_URLCONF)
    _attempt(compile_kernels)
    _attempt(load_text_models)


def keep_up() -> None:
    """In each web process: load what the worker has trained since, and take large imports into the index."""
    while True:
        _attempt(close_old_connections)
        _attempt(seal)  # so that the log is sealed even with the worker down, and this machine is a witness
        _attempt(load_text_models)
        _attempt(tidy_index)
        _attempt(shelves)
        time.sleep(_SECONDS_BETWEEN_ROUNDS)


def _attempt(step: Callable[[], object]) -> None:
    try:
        step()
    except Exception:
        logger.exception("%s failed and will be tried again", step.__name__)
