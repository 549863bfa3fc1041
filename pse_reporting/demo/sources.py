"""The demo's files, which give their dates as days before today."""

from datetime import date, timedelta
from importlib.resources import files

from ontology.tables import Row, read_table
from pse_reporting.accounts.models import today
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_FOLDER = files("pse_reporting.demo") / "data"


def read_file(name: str) -> bytes:
    return (_FOLDER / name).read_bytes()


def rows_oldest_first(prefix: str) -> list[Row]:
    """The rows of every file whose name starts with the prefix."""
    names = sorted(path.name for path in _FOLDER.iterdir() if path.name.startswith(prefix))
    rows: list[Row] = []
    for name in names:
        rows += read_table(read_file(name), {"days_ago": ()}, ["days_ago"]).rows
    return sorted(rows, key=age_in_days, reverse=True)


def age_in_days(row: Row) -> int:
    return int(row["days_ago"])


def day_of(row: Row) -> date:
    return days_ago(age_in_days(row))


def terms_of(row: Row) -> list[Term]:
    codes = row.list("terms")
    return [term for term in catalogue().terms.values() if term.code in codes]


def days_ago(days: int) -> date:
    return today() - timedelta(days=days)
