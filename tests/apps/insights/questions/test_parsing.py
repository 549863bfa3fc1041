import pytest

from pse_reporting.accounts.models import Unit
from pse_reporting.insights.questions.parsing import parse_question, read_question


@pytest.mark.parametrize(
    ("text", "asks", "codes"),
    [
        ("what goes with falls at night on medical wards?", "goes_with", {"ST12", "CF30", "CA01"}),
        ("what have we tried for wrong-patient errors?", "tried", {"ST39"}),
    ],
)
def test_a_question_is_linked_to_terms(text, asks, codes, cast):
    parsed = parse_question(text, cast.officer)
    assert parsed.question.asks == asks
    assert {term.code for term in parsed.question.selection.terms} == codes
    assert parsed.unused == []


def test_two_units_mean_either(cast, units):
    parsed = parse_question("How many falls on Alder or Birch?", cast.officer)
    assert parsed.question.selection.units == (units.alder, units.birch)


def test_a_number_in_a_units_name_is_no_day(cast, units):
    ward = Unit.objects.create(site=units.alder.site, name="Ward 7")
    selection = parse_question("How many falls on Ward 7 March 2025?", cast.officer).question.selection
    assert selection.units == (ward,)
    assert selection.sentence().endswith("in March 2025.")


def test_a_site_chooses_between_units_of_one_name(cast, units):
    namesake = Unit.objects.create(site=units.larch.site, name="Alder")
    assert parse_question("How many on Alder at South?", cast.officer).question.selection.units == (namesake,)


def test_my_ward_is_the_one_that_the_asker_manages(cast, units):
    assert parse_question("How many on my ward?", cast.manager).question.selection.units == (units.alder,)
    assert parse_question("How many on my ward?", cast.officer).unused == ["my ward"]


@pytest.mark.parametrize(
    "text",
    [
        "Patient tried to stand, which caused a fall",
        "Patient fell yesterday",
        "Count incorrect at end of case",
    ],
)
def test_a_description_is_no_question(text, cast):
    assert parse_question(text, cast.officer) is None


@pytest.mark.parametrize("stranger", ["zebra", "80", "<", "%", "ночью"])
def test_a_strange_word_is_named_wherever_it_stands(stranger, cast):
    words = [
        "How",
        "many",
        "serious",
        "falls",
        "or",
        "ulcers",
        "were",
        "reported",
        "on",
        "Alder",
        "in",
        "2025",
    ]
    for position in range(len(words) + 1):
        text = " ".join([*words[:position], stranger, *words[position:]]).replace("ulcers", "bedsores")
        assert stranger in " ".join(read_question(text, cast.officer).unused), text
