"""PostgreSQL's word index: each report's text in capitals, which triggers keep, with pg_trgm's index on it.

That index only narrows the rows down, and each is then checked. Putting every row into capitals for that
would make a search for a common word ten times as slow.
"""

import logging
from collections.abc import Sequence

from django.db import DatabaseError, connection, transaction
from django.db.models.expressions import RawSQL

from pse_reporting.events.words.letter_case import pattern_in_any_case
from pse_reporting.events.words.searched_text import searched_text

logger = logging.getLogger(__name__)

TABLE = "report_words"

# Rows stay uncompressed, to be read quickly. The planner keeps no statistics of the text, which they quote.
# The triggers fire ALWAYS, or rows that are loaded as a replica's would be missed. Neither names a column,
# since that would stop the purge from dropping the column's statistics.
_BUILD = f"""
    CREATE TABLE report_words (report_id bigint PRIMARY KEY, event_id bigint NOT NULL, text text NOT NULL)
        WITH (toast_tuple_target = 8160);
    ALTER TABLE report_words ALTER text SET STATISTICS 0;

    CREATE FUNCTION keep_report_words() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP = 'TRUNCATE' THEN
            TRUNCATE report_words;
        END IF;
        IF TG_OP IN ('UPDATE', 'DELETE') THEN
            DELETE FROM report_words WHERE report_id = old.id;
        END IF;
        IF TG_OP IN ('UPDATE', 'INSERT') THEN
            INSERT INTO report_words VALUES (new.id, new.event_id, upper({searched_text("new")}));
        END IF;
        RETURN NULL;
    END $$;
    CREATE TRIGGER report_words_changed AFTER INSERT OR UPDATE OR DELETE ON events_report
        FOR EACH ROW EXECUTE FUNCTION keep_report_words();
    CREATE TRIGGER report_words_emptied AFTER TRUNCATE ON events_report EXECUTE FUNCTION keep_report_words();
    ALTER TABLE events_report
        ENABLE ALWAYS TRIGGER report_words_changed, ENABLE ALWAYS TRIGGER report_words_emptied;

    INSERT INTO report_words SELECT id, event_id, upper({searched_text("events_report")}) FROM events_report;
    ANALYZE report_words;
"""
_IS_KEPT = """
    SELECT FROM pg_trigger WHERE tgname = 'report_words_changed' AND tgrelid = to_regclass('events_report')
"""
_HAS_ANY_TRIGRAMS = "SELECT FROM pg_index WHERE indexrelid = to_regclass('report_trigrams')"
_HAS_TRIGRAMS = f"{_HAS_ANY_TRIGRAMS} AND indisvalid"


def is_kept() -> bool:
    return _has_rows(_IS_KEPT)


@transaction.atomic
def build() -> None:
    if not is_kept():
        drop()
        _run(_BUILD)
    if not _has_rows(_HAS_ANY_TRIGRAMS) and _install_pg_trgm():
        _run(f"CREATE INDEX {_definition_of_trigrams()}")


def _install_pg_trgm() -> bool:
    """Whoever owns a database may install it, if the server has its files."""
    try:
        with transaction.atomic():
            _run("CREATE EXTENSION IF NOT EXISTS pg_trgm")
    except DatabaseError:
        logger.warning("PostgreSQL's pg_trgm extension could not be installed, so word search is slower")
        return False
    return True


def _schema_of_pg_trgm() -> str:
    with connection.cursor() as cursor:
        cursor.execute("SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'pg_trgm'")
        row = cursor.fetchone()
    return row[0] if row else ""


def _definition_of_trigrams() -> str:
    """Every search reads through the entries that are still pending, so those are kept to a megabyte."""
    return (
        f"report_trigrams ON report_words USING gin (text {_schema_of_pg_trgm()}.gin_trgm_ops) "
        "WITH (gin_pending_list_limit = 1024)"
    )


def drop_trigrams() -> None:
    """Searches find the same without them."""
    _run("DROP INDEX IF EXISTS report_trigrams")


def put_back_trigrams() -> None:
    """It can take minutes, so it lets reports be filed and searched meanwhile."""
    if _schema_of_pg_trgm() and not _has_rows(_HAS_TRIGRAMS):
        # A build that was interrupted leaves an index that cannot be used.
        _run("DROP INDEX CONCURRENTLY IF EXISTS report_trigrams")
        _run(f"CREATE INDEX CONCURRENTLY {_definition_of_trigrams()}")


def drop() -> None:
    _run("DROP FUNCTION IF EXISTS keep_report_words CASCADE; DROP TABLE IF EXISTS report_words")


def events_with(words: Sequence[str]) -> RawSQL:
    conditions = []
    patterns = []
    for word in words:
        if word.isascii():
            conditions.append("text LIKE upper(%s)")
            patterns.append(f"%{connection.ops.prep_for_like_query(word)}%")
        else:
            conditions.append("text ~* %s")
            patterns.append(pattern_in_any_case(word))
    return RawSQL(f"SELECT event_id FROM report_words WHERE {' AND '.join(conditions)}", patterns)


def _has_rows(query: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone() is not None


def _run(statements: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statements)
