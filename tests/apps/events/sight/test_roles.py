"""Which events each role sees."""

from pse_reporting.events.visibility import visible_to


def test_each_role_sees_its_own_events(cast, units, file):
    alder = file(unit=units.alder)
    birch = file(unit=units.birch)
    larch = file(unit=units.larch)
    nowhere = file(unit=None)
    assert set(visible_to(cast.manager)) == {alder}
    assert set(visible_to(cast.officer)) == {alder, birch, nowhere}, (
        "a unit with no manager still has a reader"
    )
    assert set(visible_to(cast.south_officer)) == {larch, nowhere}
    assert not visible_to(cast.admin)
    assert not visible_to(cast.nurse)
