"""Correcting an event's tags."""

import pytest
from django.core.exceptions import PermissionDenied

from pse_reporting.events.tagging import retag_event


def test_only_those_who_see_an_event_correct_its_tags(cast, file, term):
    for user in (cast.nurse, cast.south_officer, cast.admin):
        with pytest.raises(PermissionDenied):
            retag_event(user=user, event=file(), add=[term("ST13")])
