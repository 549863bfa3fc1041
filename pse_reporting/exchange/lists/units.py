"""Adding sites and units, typed or from a file."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from ontology import AxisKind
from ontology.tables import Problem, TableError, read_table
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.exchange.column_mapping.places import Places
from pse_reporting.exchange.spreadsheets.columns import read_tags
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.unit_terms import save_unit

_COLUMNS = {
    "site": ("hospital", "site name"),
    "unit": ("ward", "department", "unit name", "ward name", "name"),
}


@transaction.atomic
def import_units(*, administrator: Actor, data: bytes, site: str = "") -> int:
    """Add the file's units, and return how many were new. Terms in a row replace the unit's on that axis."""
    require(administrator, Permission.ADMINISTER)
    terms, places = catalogue(), Places()
    axes = {name: axis for name, axis in terms.graph.items() if axis.kind == AxisKind.UNIT}
    table = read_table(data, _COLUMNS | dict.fromkeys(axes, ()), ["unit"])
    problems: list[Problem] = []
    rows = []
    for row in table.rows:
        try:
            rows.append(
                (places.locate(row.value("site") or site, row["unit"]), read_tags(row, axes, problems))
            )
        except ValueError as error:
            problems.append(Problem(row.number, "unit", str(error)))
    if problems:
        raise TableError(problems)
    for place, tags in rows:
        unit = places.unit(administrator, place)
        if tags:
            given = [terms.term(axis, code) for axis, codes in tags.items() for code in codes]
            save_unit(
                administrator=administrator,
                unit=unit,
                terms=[*given, *unit.terms.exclude(axis__name__in=tags)],
            )
    return places.created


@transaction.atomic
def add_units(*, administrator: Actor, site: str, names: Sequence[str]) -> int:
    places = Places()
    for name in names:
        try:
            places.unit(administrator, places.locate(site, name))
        except ValueError as error:
            raise ValidationError(str(error)) from None
    return places.created
