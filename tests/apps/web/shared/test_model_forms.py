"""A form's answers reach a stored row only through its action."""

from django.http import QueryDict

from pse_reporting.accounts.models import Site
from pse_reporting.events.models import Lesson
from pse_reporting.web.shared.stale_forms import RowForm, VersionedRowForm


class SiteForm(RowForm):
    class Meta:
        model = Site
        fields = ["name"]


class LessonForm(VersionedRowForm):
    class Meta:
        model = Lesson
        fields = ["title"]


def test_a_row_gets_the_answers_only_once_it_is_being_overwritten():
    site = Site.objects.create(name="North")
    form = SiteForm(site, QueryDict("name=Northern"))
    assert form.is_valid()
    assert site.name == "North"
    with form.overwriting():
        assert site.name == "Northern"


def test_a_versioned_form_shows_its_rows_version():
    assert LessonForm(Lesson(title="Low beds", version=3))["version"].value() == 3


def test_checking_a_versioned_form_leaves_its_row_untouched():
    lesson = Lesson(title="Low beds")
    assert LessonForm(lesson, QueryDict("title=High+beds")).is_valid()
    assert lesson.title == "Low beds"
