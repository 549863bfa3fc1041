"""What is proposed for each value of a file."""

import pytest

from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.column_mapping.survey import survey
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.imports.uploads import open_sheet

TARGET = "axis:Safety target"


def surveyed(role, text, chosen_before=None):
    sheet = open_sheet(f'id,narrative,Value\n1,Fell,"{text}"\n'.encode())
    mapping = Mapping({"id": "id", "narrative": "narrative", "Value": role}, {role: chosen_before or {}})
    (group,) = survey(Reach.of(OPERATOR), sheet, mapping)
    (value,) = group.values
    return value


@pytest.mark.parametrize(
    ("role", "text", "meant"),
    [("harm", "Low (minimal harm)", "mild"), ("unit", "ALDER", "ALDER"), (TARGET, "ST13", "Fall from bed")],
)
def test_a_known_value_needs_no_look(units, role, text, meant):
    value = surveyed(role, text)
    assert value.meant == meant
    assert not value.is_guess


@pytest.mark.parametrize(
    ("role", "text", "meant"),
    [
        ("harm", "Bruise", ""),
        ("unit", "Alder ward", "North > Alder"),
        (TARGET, "WBIT", "Mislabelled specimen"),
    ],
)
def test_a_guess_is_marked(units, role, text, meant):
    value = surveyed(role, text)
    assert value.meant == meant
    assert value.is_guess


def test_a_ward_is_not_taken_for_one_with_another_number(units):
    Unit.objects.create(site=units.alder.site, name="Ward 7")
    assert surveyed("unit", "Ward 1").meant == "Ward 1"


def test_a_category_that_was_left_unset_stays_so_in_another_letter_case(units):
    assert surveyed(TARGET, "MISC", chosen_before={"Misc": ""}).meant == ""
