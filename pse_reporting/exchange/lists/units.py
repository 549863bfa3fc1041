"""Adding sites and units, typed or from a file."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction

from ontology import AxisKind, Tags
from ontology.tables import Problem, Source, TableError, read_table
from pse_reporting.accounts.divisions import division_named
from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.exchange.column_mapping.places import Place, Places
from pse_reporting.exchange.spreadsheets.term_cells import read_tags
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.unit_terms import save_unit

# Each column, with its other headings.
_COLUMNS = {
    "site": ("hospital", "site name"),
    "unit": ("ward", "department", "unit name", "ward name", "name"),
    "division": ("directorate", "care group", "division name"),
}


@dataclass(frozen=True)
class _ListedUnit:
    place: Place
    division: str  # An empty cell leaves the unit's division as it is.
    tags: Tags


def import_units(*, administrator: Actor, data: Source, site: str = "") -> int:
    """Add the file's units, and return how many were new. Terms in a row replace the unit's on that axis."""
    require(administrator, Permission.ADMINISTER)
    return _save_units(administrator, _read_units(data, default_site=site))


@transaction.atomic
def _save_units(administrator: Actor, listed_units: list[_ListedUnit]) -> int:
    places = Places()
    for listed in listed_units:
        unit = places.unit(administrator, listed.place)
        if listed.division:
            unit.division = division_named(administrator, listed.division)
            save_setting(administrator=administrator, row=unit)
        if listed.tags:
            _replace_terms(administrator, unit, listed.tags)
    return places.created


@transaction.atomic
def add_units(*, administrator: Actor, site: str, names: Sequence[str]) -> int:
    """Add units by name to one site, and return how many were new."""
    places = Places()
    for name in names:
        try:
            places.unit(administrator, places.locate(site, name))
        except ValueError as error:
            raise ValidationError(str(error)) from None
    return places.created


def _read_units(data: Source, default_site: str) -> list[_ListedUnit]:
    axes = {name: axis for name, axis in catalogue().graph.items() if axis.kind == AxisKind.UNIT}
    known_columns = {**_COLUMNS, **dict.fromkeys(axes, ())}
    table = read_table(data, known_columns, required=["unit"])
    places = Places()
    problems: list[Problem] = []
    units: list[_ListedUnit] = []
    for row in table.rows:
        try:
            place = places.locate(row.value("site") or default_site, row["unit"])
        except ValueError as error:
            problems.append(row.problem("unit", str(error)))
            continue
        division = row.value("division")
        if len(division) > NAME_LENGTH:
            problems.append(row.problem("division", f"Give it a name of at most {NAME_LENGTH} characters."))
        units.append(_ListedUnit(place, division, read_tags(row, axes, problems)))
    if problems:
        raise TableError(problems)
    return units


def _replace_terms(administrator: Actor, unit: Unit, tags: Tags) -> None:
    terms = catalogue()
    given = [terms.term(axis, code) for axis, codes in tags.items() for code in codes]
    on_untouched_axes = unit.terms.exclude(axis__name__in=tags)
    save_unit(administrator=administrator, unit=unit, terms=[*given, *on_untouched_axes])
