"""A rate's events and bed-days cover the same units and months."""

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.insights.models import BedDays
from pse_reporting.insights.periods import months_on
from tests.apps.insights.archives import add_events

ORTHOPAEDICS = "CA20"
SURGERY = "CA18"
OLDER_PEOPLE = "CA10"
CARDIOLOGY = "CA03"
WARD = "SC01"
FALL = "ST13"


def month(months_ago):
    return months_on(today(), -months_ago)


def age_of(months_ago):
    return (today() - month(months_ago)).days


@pytest.fixture(autouse=True)
def wards(units, term):
    """Last month, Alder had 3 falls in 2,000 bed-days, Birch 2 in 500, and Larch 1 in 1,000."""
    units.birch.terms.set([term(ORTHOPAEDICS), term(WARD)])
    units.larch.terms.set([term(ORTHOPAEDICS)])
    add_events(units.alder, [age_of(1)] * 3, FALL, OLDER_PEOPLE, WARD)
    add_events(units.birch, [age_of(1)] * 2, FALL, ORTHOPAEDICS, WARD)
    add_events(units.larch, [age_of(1)], FALL, ORTHOPAEDICS)
    for unit, count in ((units.alder, 2_000), (units.birch, 500), (units.larch, 1_000)):
        BedDays.objects.create(unit=unit, month=month(1), count=count)


@pytest.fixture
def rate_for(api):
    """The trend that someone gets for a filter, once each point is seen to list its own events."""

    def read(reader, **query):
        client = api(reader)
        trend = client.get("/api/v1/trends/", {**query, "rates": "true"}).json()["trend"]
        for point in trend["points"]:
            listed = client.get("/api/v1/events/", {**query, **point["filter"]}).json()
            assert listed["count"] == point["events"]
        return trend

    return read


def values(trend):
    return [point["value"] for point in trend["points"]]


@pytest.mark.parametrize(
    ("codes_by_filter", "rate"),
    [
        ({"terms": [FALL]}, 2),
        ({"terms": [FALL, ORTHOPAEDICS]}, 4),
        ({"terms": [SURGERY]}, 4),
        ({"terms": [WARD, OLDER_PEOPLE]}, 1.5),
        ({"any_terms": [ORTHOPAEDICS, CARDIOLOGY]}, 4),
        ({"any_terms": [ORTHOPAEDICS, OLDER_PEOPLE]}, 2),
        ({"any_terms": [ORTHOPAEDICS, FALL]}, 2),
        ({"not_terms": [SURGERY]}, 1.5),
    ],
)
def test_a_units_term_chooses_the_bed_days_too(codes_by_filter, rate, rate_for, cast, term):
    query = {name: [term(code).pk for code in codes] for name, codes in codes_by_filter.items()}
    assert values(rate_for(cast.officer, **query)) == [rate]


def test_several_units_share_their_bed_days(rate_for, cast, units):
    assert values(rate_for(cast.officer, unit=[units.alder.pk, units.birch.pk])) == [2]


def test_a_unit_that_is_left_out_takes_its_bed_days_with_it(rate_for, cast, units):
    assert values(rate_for(cast.officer, not_unit=units.alder.pk)) == [4]


def test_an_event_with_the_term_on_another_unit_is_left_out(rate_for, cast, units, term):
    add_events(units.alder, [age_of(1)], FALL, ORTHOPAEDICS)
    trend = rate_for(cast.officer, terms=term(ORTHOPAEDICS).pk)
    assert values(trend) == [4]
    assert "It counts the events and bed-days of Birch." in trend["notes"]
    assert "Events outside those bed-days are left out: 1 of 3." in trend["notes"]


def test_a_managers_rate_leaves_out_an_event_shared_from_another_unit(rate_for, cast, units):
    [shared] = add_events(units.birch, [age_of(1)], FALL)
    shared.referrals.create(
        team=cast.manager.specialist_teams.create(name="Falls"), sent_on=shared.occurred_on
    )
    assert values(rate_for(cast.manager)) == [1.5]


def test_a_term_that_no_unit_has_gives_no_rate(rate_for, cast, units, term):
    add_events(units.alder, [age_of(1)], FALL, CARDIOLOGY)
    trend = rate_for(cast.officer, terms=term(CARDIOLOGY).pk)
    assert trend["points"] == []
    assert trend["notes"][0].startswith("There is no rate")


def test_a_unit_counts_only_in_its_months_with_bed_days(rate_for, cast, units):
    add_events(units.alder, [age_of(3), age_of(2), age_of(2)], FALL)
    add_events(units.birch, [age_of(2)], FALL)
    BedDays.objects.create(unit=units.birch, month=month(2), count=1_000)
    trend = rate_for(cast.officer)
    assert values(trend) == [1, 2]
    assert "Some months lack a unit's bed-days, and so leave out its events too." in trend["notes"]
    assert "Months with no bed-days entered are left out: 2 of 4." in trend["notes"]


def test_by_the_day_of_reporting_an_event_takes_that_months_bed_days(rate_for, cast, units):
    [late] = add_events(units.alder, [age_of(3)], FALL)
    late.filed_on = month(1)
    late.save()
    assert values(rate_for(cast.officer, dated_by="reported")) == [2.4]
