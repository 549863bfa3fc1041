"""Audit entries name what they are about, to those who may know."""

from pse_reporting.accounts.models import Site
from pse_reporting.audit import log as audit
from tests.apps.helpers import planned


def test_a_unit_and_an_axis_are_named(cast, units, term, browser):
    audit.record(cast.admin, "unit.saved", units.birch)
    audit.record(cast.admin, "draft.changed", term("ST13").axis)
    page = browser(cast.admin).text("/audit/")
    assert "Unit: Birch" in page
    assert "Axis: Safety target" in page


def test_a_review_is_named_only_to_those_who_may_open_it(cast, file, term, browser):
    planned(cast, file(), term, title="Move Mrs Okafor")
    assert "Action: Move Mrs Okafor" in browser(cast.officer).text("/audit/")
    for outsider in (cast.admin, cast.south_officer):
        page = browser(outsider).text("/audit/")
        assert "Okafor" not in page
        assert "A review" not in page


def test_an_unpublished_lesson_is_not_named_to_an_administrator(cast, publish, browser):
    publish("ST13", title="Low beds")
    publish("ST13", title="Unfinished thoughts", published=False)
    page = browser(cast.admin).text("/audit/")
    assert "Lesson: Low beds" in page
    assert "Unfinished thoughts" not in page


def test_something_that_is_gone_is_said_to_be(cast, browser):
    site = Site.objects.create(name="West")
    audit.record(cast.admin, "site.removed", site)
    number = site.pk
    site.delete()
    assert f"Site {number}, since deleted" in browser(cast.admin).text("/audit/")
