"""A new installation's tables are made at once, and must be what the migrations would have made."""

import sqlite3
from contextlib import closing

from benchmarks.harness.installation import Installation

# The order of columns and the names of indexes depend on the steps that made them.
COLUMNS = 'SELECT name, type, "notnull", dflt_value, pk, hidden FROM pragma_table_xinfo(?)'
FOREIGN_KEYS = 'SELECT "from", "table", "to" FROM pragma_foreign_key_list(?)'
INDEXES = """
    SELECT list."unique", list.partial, group_concat(coalesce(info.name, 'an expression'))
    FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS info
    GROUP BY list.name
"""


def description_of(path):
    with closing(sqlite3.connect(path)) as database:
        objects = database.execute(
            "SELECT type, name FROM sqlite_schema WHERE type != 'index' AND name != 'sqlite_sequence'"
        )
        description = {}
        for kind, name in objects.fetchall():
            description[name] = {"kind": kind}
            if kind == "table":
                description[name] = description_of_table(database, name)
        description["applied"] = set(database.execute("SELECT app, name FROM django_migrations"))
    return description


def description_of_table(database, table):
    return {
        "columns": set(database.execute(COLUMNS, [table])),
        "foreign keys": set(database.execute(FOREIGN_KEYS, [table])),
        "indexes": set(database.execute(INDEXES, [table])),
        "rows": database.execute(f"SELECT count(*) FROM {table}").fetchone(),
    }


def test_new_tables_are_those_that_every_migration_in_turn_would_make(sqlite_tables, tmp_path):
    """So a migration can put no row, trigger or view into an empty database. `install` adds first rows."""
    step_by_step = Installation(tmp_path)
    step_by_step.pse("migrate")
    assert description_of(sqlite_tables) == description_of(step_by_step.folder / "pse.sqlite3")
