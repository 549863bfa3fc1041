from pse_reporting.accounts.models import Role
from pse_reporting.events.figures import reader_of_figures
from pse_reporting.events.visibility import scope_of
from pse_reporting.remembering import remembering


def test_a_scope_is_read_once_inside_and_afresh_outside(cast, django_assert_num_queries):
    with remembering():
        assert scope_of(cast.officer).is_officer
        with django_assert_num_queries(0):
            scope_of(cast.officer)
        assert not scope_of(cast.nurse).is_officer
    cast.officer.grants.all().delete()
    assert not scope_of(cast.officer).is_officer


def test_what_an_executive_counts_is_not_remembered_as_what_she_sees(cast):
    cast.nurse.grants.create(role=Role.EXECUTIVE)
    with remembering():
        assert scope_of(reader_of_figures(cast.nurse)).everything
        assert not scope_of(cast.nurse).everything
