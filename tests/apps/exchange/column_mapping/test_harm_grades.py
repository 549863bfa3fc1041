"""A plain grade is read whatever stands beside it, and two grades are never settled in silence."""

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import Event
from pse_reporting.exchange.column_mapping.choices import choice_for
from pse_reporting.exchange.column_mapping.harm_grades import stated_grade
from tests.apps.exchange.files import import_file
from tests.support import reference_data

PLAIN = {
    "none": ["No physical harm", "0 - No injury", "None (No harm)", "Near miss - no harm", "Nil"],
    "mild": [
        "Low psychological harm",
        "Level 2: Minor",
        "Low (Minimal harm - patient(s) required extra observation or minor treatment)",
    ],
    "moderate": [
        "3 - Moderate",
        "Moderate (3)",
        "3.Moderate harm",
        "C) Moderate",
        "Moderate (minor surgery)",
    ],
    "severe": ["Severe permanent harm", "Severe (not resulting in death)", "4 Major / Severe"],
    "death": ["Fatal", "5-Death", "Patient died", "Catastrophic (death)", "Death (caused by the incident)"],
    "unknown": ["Not known", "9 - Unknown"],
}
UNCLEAR = [
    "Severe - Death",
    "Severe/Death",
    "Mild (regraded Severe)",
    "Severe (downgraded to mild)",
    "Low (patient later died in theatre)",
    "Moderate to severe",
    "No severe harm",
    "Non-fatal",
    "Near miss (severe)",
    "Major",
    "Level 3",
    "No",
]


@pytest.mark.parametrize(("text", "grade"), [(text, grade) for grade in PLAIN for text in PLAIN[grade]])
def test_a_plain_grade_is_read(text, grade):
    assert choice_for("harm", text) == grade


@pytest.mark.parametrize("text", UNCLEAR)
def test_an_unclear_grade_is_not_read(text):
    assert choice_for("harm", text) is None


@pytest.mark.parametrize(
    ("field", "text", "choice"),
    [
        ("actual_severity", "4 - Major", "major"),
        ("likelihood", "Remote (1)", "remote"),
        ("actual_severity", "Minor - Major", None),
        ("kind", "Incident (near miss)", None),
    ],
)
def test_other_choices_follow_the_same_rule(field, text, choice):
    assert choice_for(field, text) == choice


def test_the_command_refuses_two_grades_by_row(pse):
    with pytest.raises(CommandError, match=r"Row 2, column “harm”: .* names more than one grade"):
        pse("import_reports", "id,narrative,harm\n1,Fell,Severe - Death\n")


def test_the_grades_of_lfpse_are_read():
    folder = reference_data("failing")
    import_file(folder / "lfpse-harm.csv", "--mapping", str(folder / "lfpse-harm.mapping.json"))
    harms = [event.harm for event in Event.objects.order_by("reference")]
    assert harms == ["none", "mild", "moderate", "severe", "death"]


@pytest.mark.parametrize(
    "text",
    [
        "Death: No",
        "Severe (potential)",
        "Moderate harm - prevented",
        "Mild (regraded 4)",
        "Low harm (patient later passed away)",
    ],
)
def test_a_grade_that_the_rest_of_its_cell_takes_back_is_not_read_unasked(text):
    assert stated_grade(text) is None
