"""Every published field of a lesson is checked for identifiers, whoever saves it."""

import pytest

from pse_reporting.events.models import Lesson
from pse_reporting.privacy.identifier_check import UnapprovedError
from pse_reporting.privacy.lessons import save_lesson
from tests.apps.privacy.lesson_texts import ADDRESS, CLEAN, NAMING


@pytest.fixture
def save(cast, term):
    def save_with(publish=True, **fields):
        lesson = Lesson(**CLEAN | fields)
        save_lesson(officer=cast.officer, lesson=lesson, terms=[term("ST13")], events=[], publish=publish)
        return lesson

    return save_with


@pytest.mark.parametrize(
    "fields",
    [
        {"title": NAMING},
        {"what_happened": NAMING},
        {"what_helped": NAMING},
        {"links": [{"title": NAMING, "url": ADDRESS}]},
        {"links": [{"title": "The report", "url": "https://records.example.org/patient?mrn=4481923"}]},
        {"links": [{"title": "The report", "url": "https://records.example.org/Mr-John-Smith.pdf"}]},
    ],
)
def test_the_action_refuses_an_identifier_in_any_published_field(fields, save):
    with pytest.raises(UnapprovedError):
        save(**fields)
    assert not Lesson.objects.exists()


def test_an_ordinary_link_is_not_flagged_for_being_an_address(save):
    assert save(links=[{"title": ADDRESS, "url": ADDRESS}]).published_on


def test_an_unpublished_lesson_is_not_checked(save):
    assert save(publish=False, title=NAMING).pk
