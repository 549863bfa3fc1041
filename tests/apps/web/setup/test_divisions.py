"""Divisions, and the roles that are held for one."""

import pytest
from django.core.exceptions import PermissionDenied

from ontology.tables import TableError
from pse_reporting.accounts.actions import admit
from pse_reporting.accounts.models import Division, Grant, Role, User
from pse_reporting.accounts.queries import sites_without_an_officer
from pse_reporting.events.visibility import overseen_by, visible_to
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.lists.actions import import_units
from pse_reporting.reviews.triage.jobs import route_events
from pse_reporting.reviews.triage.queries import inbox_of


@pytest.fixture
def surgery(cast, units, browser):
    answers = {"name": "Surgery", "units": [units.birch.pk, units.larch.pk]}
    browser(cast.admin).post("/units/divisions/new/", answers)
    return Division.objects.get()


@pytest.fixture
def appoint(cast, browser):
    def post(**roles):
        answers = {"name": "Nurse", "username": "nurse", "is_active": "on", **roles}
        assert browser(cast.admin).post(f"/people/{cast.nurse.pk}/", answers).status_code == 302
        return cast.nurse

    return post


def test_a_divisions_manager_has_the_events_of_its_units_but_for_those_kept(file, units, surgery, appoint):
    manager = appoint(division_manager=[surgery.pk])
    theirs = {file(unit=units.birch), file(unit=units.larch)}
    file(unit=units.alder)
    file(unit=units.birch, officers_only=True)
    route_events()
    assert set(visible_to(manager)) == theirs
    assert set(inbox_of(manager)) == theirs
    assert manager.notices.count() == 2


def test_a_divisions_officer_oversees_its_units_and_imports_nothing(file, units, surgery, appoint):
    officer = appoint(officer=[f"division-{surgery.pk}"])
    theirs = file(unit=units.birch)
    file(unit=units.alder)
    assert list(overseen_by(officer)) == [theirs]
    with pytest.raises(PermissionDenied):
        Reach.of(officer)


def test_a_divisions_officer_covers_only_a_site_that_is_wholly_in_it(cast, units, surgery):
    Grant.objects.filter(role=Role.OFFICER).update(site=None, division=surgery)
    assert sites_without_an_officer() == [units.alder.site]


def test_a_directory_group_gives_a_role_for_a_division(cast, surgery, browser):
    browser(cast.admin).post("/people/group/", {"group": "surgeons", "division_manager": [surgery.pk]})
    admit(claims={"sub": "1", "preferred_username": "sam", "groups": ["Surgeons"]})
    assert str(User.objects.get(username="sam").grants.get()) == "Unit manager, Surgery"


def test_the_units_file_puts_units_in_divisions(cast, surgery):
    import_units(
        administrator=cast.admin, data=b"site,unit,division\nNorth,Alder,SURGERY\nNorth,Elm,Medicine\n"
    )
    assert {unit.name for unit in surgery.units.all()} == {"Alder", "Birch", "Larch"}
    assert Division.objects.get(name="Medicine").units.get().name == "Elm"


def test_a_bad_division_in_the_file_changes_nothing(cast):
    data = f"site,unit,division\nNorth,Elm,Medicine\nNorth,Oak,{'x' * 300}\n".encode()
    with pytest.raises(TableError, match="division"):
        import_units(administrator=cast.admin, data=data)
    assert not Division.objects.exists()


def test_a_division_is_removed_only_once_nobody_holds_a_role_for_it(cast, surgery, appoint, browser):
    appoint(executive=[f"division-{surgery.pk}"])
    address = f"/units/divisions/{surgery.pk}/"
    assert "First take their roles" in browser(cast.admin).post(address, {"remove": "1"}).text
    appoint()
    browser(cast.admin).post(address, {"remove": "1"})
    assert not Division.objects.exists()
