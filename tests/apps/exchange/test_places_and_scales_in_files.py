"""Where events arose, their typed references and the hospital's own names, in report files."""

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import CrossReference, Event
from pse_reporting.events.scales.editing import save_harm_levels
from pse_reporting.events.scales.harm_levels import HarmLevel
from pse_reporting.events.scales.in_use import STANDARD_SCALES
from pse_reporting.exchange.imports.attached_work import work_on
from pse_reporting.reviews.places.cross_referencing import change_cross_references
from pse_reporting.reviews.places.origins import set_origin

HEADINGS = "id,narrative,unit,arose_on_unit,arose_in_organisation,typed_references\n"


def places():
    events = Event.objects.order_by("pk")
    return [
        (
            event.arose_on,
            event.arose_outside,
            event.organisation,
            list(map(str, event.cross_references.all())),
        )
        for event in events
    ]


def test_an_export_brings_them_back(cast, units, file, pse):
    set_origin(officer=cast.officer, event=file(), arose_on=units.larch)
    set_origin(officer=cast.officer, event=file(), arose_outside=True)
    set_origin(officer=cast.officer, event=file(), organisation="Rose Court")
    references = [CrossReference(type="claim", reference="L:4"), CrossReference(type="risk", reference="9")]
    change_cross_references(user=cast.officer, event=file(), add=references)
    before = places()

    pse("import_reports", pse("export_reports").replace("PSE-", "OLD-"))
    assert places() == before * 2


def test_a_unit_that_is_only_an_origin_is_created(cast, pse):
    pse("import_reports", HEADINGS + "1,An ulcer,Alder,South > Oak,,\n")
    assert Event.objects.get().arose_on.site.name == "South"


def test_rows_of_one_event_pool_their_references(cast, pse):
    pse("import_reports", HEADINGS + "1,An ulcer,Alder,,no,claim: 1\n1,More,Alder,Birch,,Claim: 1;risk: 2\n")
    event = Event.objects.get()
    assert event.arose_on.name == "Birch"
    assert event.cross_references.count() == 2


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,An ulcer,Alder,Birch,Rose Court,\n", "cannot also have arisen"),
        ("1,An ulcer,Alder,,,lawsuit: 4\n", "The types are"),
        ("1,An ulcer,Alder,,,claim\n", "The types are"),
        ("1,An ulcer,Alder,Birch,,\n1,More,Alder,,yes,\n", "another place where it arose"),
    ],
)
def test_a_bad_cell_changes_nothing(cast, pse, rows, message):
    with pytest.raises(CommandError, match=message):
        pse("import_reports", HEADINGS + rows)
    assert not Event.objects.exists()


def test_only_a_reference_that_a_person_added_is_work_that_undoing_would_lose(cast, pse):
    pse("import_reports", HEADINGS + "1,An ulcer,Alder,,,claim: 1\n")
    event = Event.objects.get()
    assert work_on(event.batch) == []
    change_cross_references(user=cast.officer, event=event, add=[CrossReference(type="risk", reference="2")])
    assert [work.count for work in work_on(event.batch)] == [1]


def test_an_import_reads_the_hospitals_names_and_the_standard_ones(cast, pse):
    levels = dict(STANDARD_SCALES.harm, moderate=HarmLevel("moderate", "Level 3"))
    save_harm_levels(administrator=cast.admin, levels=levels.values())
    pse("import_reports", "id,narrative,harm\n1,A fall,level 3\n2,A slip,Moderate harm\n")
    assert [event.harm for event in Event.objects.all()] == ["moderate", "moderate"]
