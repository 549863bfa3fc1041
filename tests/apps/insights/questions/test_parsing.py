import pytest

from pse_reporting.insights.questions.parsing import parse_question


@pytest.mark.parametrize(
    ("text", "asks", "codes"),
    [
        ("what goes with falls at night on medical wards?", "goes_with", {"ST12", "CF30", "CA01"}),
        ("what have we tried for wrong-patient errors?", "tried", {"ST39"}),
    ],
)
def test_a_question_is_linked_to_terms(text, asks, codes, term):
    question = parse_question(text)
    assert question.asks == asks
    assert {each.code for each in question.terms} == codes
    assert question.unused == []


def test_a_second_unit_is_named_as_unused(units):
    question = parse_question("How many falls on Alder or Birch?")
    assert question.unit == units.alder
    assert "Birch" in question.unused
