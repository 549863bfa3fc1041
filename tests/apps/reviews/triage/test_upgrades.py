"""The days on which an event's harm became serious, or more so, are kept for the board pack."""

from importlib import import_module

import pytest
from django.apps import apps

from pse_reporting.accounts.models import today
from pse_reporting.reviews.models import Upgrade
from pse_reporting.reviews.triage.duplicates import link_duplicate
from tests.apps.reviews.steps import change

REGRADINGS = [
    ("", "moderate", True),
    ("mild", "severe", True),
    ("moderate", "death", True),
    ("none", "mild", False),
    ("severe", "moderate", False),
]


@pytest.mark.parametrize(("before", "after", "is_upgrade"), REGRADINGS)
def test_only_a_rise_to_serious_harm_is_an_upgrade(cast, file, before, after, is_upgrade):
    event = file(harm=before)
    change(cast.officer, event, harm=after)
    assert event.upgrades.filter(day=today()).exists() == is_upgrade


def test_linking_a_worse_report_upgrades_the_counted_event(cast, file):
    event = file(harm="mild")
    link_duplicate(officer=cast.officer, duplicate=file(harm="severe"), original=event)
    assert Upgrade.objects.get().event == event


@pytest.mark.parametrize(("before", "after", "is_upgrade"), REGRADINGS)
def test_earlier_upgrades_are_read_from_the_history(cast, file, before, after, is_upgrade):
    event = file(harm=before)
    change(cast.officer, event, harm=after, reason="Harm: No harm → Death")
    Upgrade.objects.all().delete()
    import_module("pse_reporting.reviews.migrations.0008_earlier_upgrades").read_the_history(apps, None)
    assert event.upgrades.filter(day=today()).exists() == is_upgrade
