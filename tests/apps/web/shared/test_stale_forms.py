"""A form that was opened before someone else's change never undoes that change unseen."""

import pytest

from ontology.crosswalks import AHRQ
from pse_reporting.accounts.models import GroupRole, Installation, Role
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import DeadlineRule
from pse_reporting.taxonomy.models import Crosswalk
from tests.apps.pages import form_with, press

CONFLICT = "Someone else changed this"


@pytest.fixture
def admin(browser, cast):
    return browser(cast.admin)


@pytest.fixture
def rows(cast, units, term):
    add_starter_rules(OPERATOR)
    GroupRole.objects.create(group="Wards", role=Role.MANAGER, unit=units.alder)
    falls = term("ST13")
    return {
        "nurse": cast.nurse.pk,
        "unit": units.alder.pk,
        "site": units.alder.site_id,
        "other_site": units.larch.site_id,
        "rule": DeadlineRule.objects.first().pk,
        "term": falls.pk,
        "other_term": term("ST14").pk,
        "axis": falls.axis_id,
        "mapping": Crosswalk.objects.create(
            term=falls, match="exactMatch", system="local", target="F1", target_label="Fall"
        ).pk,
    }


# The address, its button, and a field with a new value for it.
EDITS = [
    ("/people/{nurse}/", "Save", "email", "nurse@example.org"),
    ("/people/group/?q=Wards", "Save", "administrator", "on"),
    ("/setup/settings/", "Save", "urgent_contact", "the matron"),
    ("/rules/", "Save", "weekend", "0"),
    ("/rules/{rule}/", "Save", "days", "0"),
    ("/retention/", "Save", "hold_everything", "on"),
    ("/units/{unit}/", "Save", "site", "{other_site}"),
    ("/units/sites/{site}/", "Save", "name", "Northern"),
    ("/terms/{term}/", "Save", "definition", "Coming to rest on the floor."),
    ("/terms/{term}/retire/", "Retire", "replaced_by", "{other_term}"),
    ("/terms/axes/{axis}/", "Save", "question", "What was it?"),
    ("/terms/crosswalks/edit/?row={mapping}", "Save", "target_label", "A fall"),
    ("/bed-days/", "Save", "unit-{unit}", "700"),
]


@pytest.mark.parametrize(("address", "button", "field", "value"), EDITS, ids=[edit[0] for edit in EDITS])
def test_a_stale_form_is_refused_and_then_keeps_the_other_change(admin, rows, address, button, field, value):
    address = address.format(**rows)
    field = field.format(**rows)
    value = value.format(**rows)
    stale = form_with(button, admin.get(address))
    assert press(admin, button, admin.get(address), **{field: value}).status_code == 302
    refused = stale.send(admin, button)
    assert CONFLICT in refused.text
    assert press(admin, button, refused).status_code == 302
    assert form_with(button, admin.get(address)).fields[field] == [value]


def test_a_people_form_opened_earlier_gives_no_role_back(admin, cast):
    address = f"/people/{cast.manager.pk}/"
    stale = form_with("Save", admin.get(address))
    press(admin, "Save", admin.get(address), manager=[])
    press(admin, "Save", stale.send(admin, email="manager@example.org", password="a brand new phrase"))
    cast.manager.refresh_from_db()
    assert not cast.manager.grants.exists()
    assert cast.manager.email == "manager@example.org"
    assert cast.manager.check_password("a brand new phrase")


def test_where_both_changed_a_field_the_form_shows_both_values(admin, term):
    address = f"/terms/{term('ST13').pk}/"
    stale = form_with("Save", admin.get(address))
    press(admin, "Save", admin.get(address), definition="Theirs")
    refused = stale.send(admin, definition="Mine")
    assert "They saved “Theirs”" in refused.text
    assert form_with("Save", refused).fields["definition"] == ["Mine"]


def test_a_change_to_fields_that_the_form_lacks_is_no_conflict_and_is_kept(admin):
    stale = form_with("Save", admin.get("/setup/settings/"))
    press(admin, "Save", admin.get("/setup/address/"), address="https://safety.example.org")
    assert stale.send(admin, name="St Elsewhere").status_code == 302
    assert Installation.current().address == "https://safety.example.org"


def test_adding_a_group_that_exists_does_not_strip_its_roles(admin, rows):
    refused = press(admin, "Save", admin.get("/people/group/"), group="wards", administrator="on")
    press(admin, "Save", refused)
    assert {role.role for role in GroupRole.objects.all()} == {Role.MANAGER, Role.ADMINISTRATOR}


def test_editing_a_mapping_that_was_removed_asks_before_bringing_it_back(admin, rows):
    stale = form_with("Save", admin.get(f"/terms/crosswalks/edit/?row={rows['mapping']}"))
    Crosswalk.objects.all().delete()
    assert "removed or replaced" in stale.send(admin, system=AHRQ).text
    assert not Crosswalk.objects.exists()
