"""What is remembered is asked for once, until something is written."""

from pse_reporting.accounts.permissions import Permission, permissions_of
from pse_reporting.remembering import remembering


def test_it_is_asked_for_once(cast, django_assert_num_queries):
    with remembering(), django_assert_num_queries(1):
        assert permissions_of(cast.officer) == permissions_of(cast.officer)


def test_a_write_makes_it_ask_again(cast):
    with remembering():
        assert Permission.REVIEW in permissions_of(cast.officer)
        cast.officer.grants.all().delete()
        assert Permission.REVIEW not in permissions_of(cast.officer)
