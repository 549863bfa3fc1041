"""A mapping that cannot be used is refused with the reason."""

import pytest

from ontology import Axis
from ontology.tables import TableError
from pse_reporting.exchange.column_mapping.mapping import Mapping

TAXONOMY = {"Place": Axis("Place", [])}


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"A": "narrative", "B": "colour"}, "neither a field nor an axis"),
        ({"A": "narrative", "B": "axis:Colour"}, "neither a field nor an axis"),
        ({"A": "narrative", "B": "under:Place"}, "no column is its category"),
        ({"A": "narrative", "B": "narrative"}, "More than one column"),
        ({"A": "id"}, "No column is headed “narrative”"),
    ],
)
def test_roles_that_cannot_work_are_refused(columns, message):
    with pytest.raises(TableError, match=message):
        Mapping(columns).check(TAXONOMY)


def test_a_new_axis_cannot_take_the_name_of_a_main_field():
    with pytest.raises(TableError, match="this one will not do"):
        Mapping({"A": "narrative", "ID": "axis:ID"}, growing=["ID"]).check(TAXONOMY)


def test_a_mapping_fits_a_file_with_respelt_and_extra_headings():
    fitted = Mapping({"What happened": "narrative"}).fitted_to(["WHAT_HAPPENED", "Note"])
    assert fitted.columns == {"WHAT_HAPPENED": "narrative", "Note": "keep"}


def test_a_mapping_does_not_fit_a_file_that_lacks_its_column():
    with pytest.raises(TableError, match="expects a column headed “Story”"):
        Mapping({"Story": "narrative"}).fitted_to(["Note"])


@pytest.mark.parametrize(
    "data", [b"id,narrative", b'{"columns": {"A": 1}}', b'{"columns": {}, "date_order": "x"}']
)
def test_another_kind_of_file_is_not_taken_for_a_mapping(data):
    with pytest.raises(TableError, match="not a mapping file"):
        Mapping.from_json(data)
