"""Creating and upgrading the database."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from ontology import starter_taxonomy
from ontology.crosswalks import starter_crosswalks
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.words.index import build_word_index
from pse_reporting.operations.backup import write_backup
from pse_reporting.operations.tables import migrate
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.routes.marking import mark_never_events, tell_administrators_of_starter_marks
from pse_reporting.taxonomy.crosswalks import save_correspondences
from pse_reporting.taxonomy.models import Axis
from pse_reporting.taxonomy.publishing import revise_taxonomy
from pse_reporting.taxonomy.starter_questions import add_starter_questions, tell_curators_of_starter_sets
from pse_reporting.taxonomy.starter_updates import (
    add_new_starter_entries,
    add_new_starter_synonyms,
    settle_starter_terms,
    tell_curators_of_starter_terms,
)

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"pse-init")


@contextmanager
def sole_installer() -> Iterator[None]:
    """Wait for any other process that is creating, upgrading or restoring the database, on any machine."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "install.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def install(*, starter: bool | None = None) -> None:
    """Create or upgrade the database.

    `pse init` says whether it wants the starter taxonomy. Serving does not say, and then only a new
    installation gets it.
    """
    with sole_installer():
        if not is_up_to_date():
            _back_up_before_upgrading()
            migrate()
        build_word_index()  # An upgrade or a restore may have been stopped before it.
        with transaction.atomic():
            _, is_new = Installation.objects.get_or_create(pk=1)
            wants_starter = is_new if starter is None else starter
            if wants_starter and not Axis.objects.exists():
                _load_starter_taxonomy()
            if is_new:
                add_starter_rules(OPERATOR)
            add_new_starter_entries()
            add_new_starter_synonyms()
            tell_curators_of_starter_terms()
            tell_curators_of_starter_sets()
            tell_administrators_of_starter_marks()


def _back_up_before_upgrading() -> None:
    """Only SQLite's database is backed up, and only if it has been installed before."""
    if connection.vendor != "sqlite":
        return
    if Installation._meta.db_table in connection.introspection.table_names():
        path = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.zip"
        write_backup(path)
        logger.warning("The database is backed up in %s, and will now be upgraded", path)


def _load_starter_taxonomy() -> None:
    revise_taxonomy(curator=OPERATOR, revise=lambda _: starter_taxonomy(), note="The starter taxonomy")
    settle_starter_terms()
    add_starter_questions(OPERATOR)
    save_correspondences(curator=OPERATOR, correspondences=starter_crosswalks())
    mark_never_events(OPERATOR)
