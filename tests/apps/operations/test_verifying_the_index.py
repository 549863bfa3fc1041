"""`pse verify` checks the search index against the database."""

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import Annotation, Event
from pse_reporting.matching.search.index import current_index


@pytest.mark.parametrize(
    "slip", [lambda: Event.objects.update(harm="death"), lambda: Annotation.objects.all().delete()]
)
def test_verify_finds_and_discards_an_index_that_disagrees(slip, file, pse):
    file("ST13")
    current_index()
    slip()
    with pytest.raises(CommandError, match="wrong about 1 events"):
        pse("verify")
    assert pse("verify")
