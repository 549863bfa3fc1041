"""A lease has one holder at a time."""

from datetime import timedelta

import pytest
from django.utils import timezone

from pse_reporting.jobs.leases import LeaseLostError, lease
from pse_reporting.jobs.models import Job


def test_a_lease_that_is_held_cannot_be_taken():
    with lease("job"), lease("job") as second:
        assert second is None


def test_an_expired_lease_passes_to_another_holder():
    with lease("job") as first:
        Job.objects.update(leased_until=timezone.now() - timedelta(minutes=1))
        with lease("job") as second:
            assert second
            with pytest.raises(LeaseLostError):
                first.renew()
