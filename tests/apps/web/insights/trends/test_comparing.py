import pytest

from tests.apps.insights.archives import add_events


@pytest.fixture
def sentence(cast, units, api):
    """Explains a group, where Alder's falls were all at night with moderate harm, and Birch's were not."""
    add_events(units.alder, range(20), "ST13", "CF30", "CA10", harm="moderate")
    add_events(units.birch, range(60), "ST13")
    return lambda **query: api(cast.officer).get("/api/v1/explanation/", query).json()["sentence"]


def test_a_unit_is_not_explained_by_its_own_terms(sentence, units):
    assert sentence(unit=units.alder.pk) == "All 20 events involve “Night”. None of the others does."


def test_a_group_with_nothing_of_its_own_is_said_to_have_nothing(sentence, units):
    assert sentence(unit=units.birch.pk, **{"other-least_harm": "mild"}).startswith("No tag sets")


def test_a_group_is_not_explained_by_a_term_under_the_one_that_chose_it(sentence, term):
    assert "Night" not in sentence(terms=term("CF29").pk)


def test_the_page_gives_the_same_sentence_as_the_api(sentence, cast, units, browser):
    assert sentence(unit=units.alder.pk) in browser(cast.officer).text("/compare/", unit=units.alder.pk)
