"""Matching the sites and units that a file names with those that exist."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from ontology.text import fold
from pse_reporting.accounts.models import Site, Unit
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.permissions import Actor
from pse_reporting.limits import NAME_LENGTH

FIRST_SITE = "Main site"
UNKNOWN_SITE = "Site not known"
UNKNOWN_UNIT = "Unit not known"


@dataclass(frozen=True)
class Place:
    site: str
    unit: str


class Places:
    """For someone who may import into any site. A name that will not do raises ValueError."""

    def __init__(self) -> None:
        self._sites = {name_key(site.name): site for site in Site.objects.all()}
        # By the key of the unit's name, and then by that of its site's.
        self._units: dict[str, dict[str, Unit]] = defaultdict(dict)
        for unit in Unit.objects.select_related("site"):
            self._units[name_key(unit.name)][name_key(unit.site.name)] = unit
        self.created = 0

    def locate(self, site: str, unit: str) -> Place:
        """Fill in the site where only one is possible."""
        _check_names(site, unit)
        if site:
            return Place(site, unit)
        sites_with_it = [known.site for known in self._units[name_key(unit)].values()]
        if len(sites_with_it) > 1:
            raise ValueError(f"Which site is “{unit}” at? Name its site.")
        possible = sites_with_it or list(self._sites.values())
        if not possible:
            return Place(FIRST_SITE, unit)
        if len(possible) > 1:
            return Place(UNKNOWN_SITE, unit)
        return Place(possible[0].name, unit)

    def locate_without_unit(self, site: str) -> Place | None:
        """The place of a row that names no unit, which here needs none."""
        return None

    def count_new(self, places: Iterable[Place]) -> int:
        keys = {(name_key(place.unit), name_key(place.site)) for place in places}
        return sum(site_key not in self._units[unit_key] for unit_key, site_key in keys)

    def unit(self, administrator: Actor, place: Place) -> Unit:
        """The place's unit, which the administrator creates if it is new."""

        def save(row: Site | Unit) -> None:
            save_setting(administrator=administrator, row=row)

        return self.unit_saved_by(save, place)

    def unit_saved_by(self, save: Callable[[Site | Unit], None], place: Place) -> Unit:
        """The place's unit. If that or its site is new, `save` stores it."""
        site_key = name_key(place.site)
        if site_key not in self._sites:
            self._sites[site_key] = Site(name=place.site)
            save(self._sites[site_key])
        units_by_site = self._units[name_key(place.unit)]
        if site_key not in units_by_site:
            units_by_site[site_key] = Unit(site=self._sites[site_key], name=place.unit)
            save(units_by_site[site_key])
            self.created += 1
        return units_by_site[site_key]


class PlacesAtSites(Places):
    """For someone who may import into some sites only."""

    def __init__(self, site_ids: Collection[int]) -> None:
        super().__init__()
        self._own = {key: site for key, site in self._sites.items() if site.pk in site_ids}

    def locate(self, site: str, unit: str) -> Place:
        _check_names(site, unit)
        if site:
            return Place(self._own_site(site).name, unit)
        sites_with_it = self._units[name_key(unit)]
        possible = [own for key, own in self._own.items() if key in sites_with_it]
        is_stand_in = name_key(unit) == name_key(UNKNOWN_UNIT)
        if sites_with_it and not possible and not is_stand_in:
            raise ValueError(f"“{unit}” is at a site that is not yours. If yours has one too, name the site.")
        possible = possible or list(self._own.values())
        if len(possible) > 1:
            raise ValueError(f"Which of your sites is “{unit}” at? Name its site.")
        return Place(possible[0].name, unit)

    def locate_without_unit(self, site: str) -> Place | None:
        """An event with no unit goes to the officers of every site, so it is given a stand-in."""
        if site:
            self._own_site(site)  # This refuses a site that is someone else's.
        has_every_site = len(self._own) == len(self._sites)
        if has_every_site:
            return None
        if not site and len(self._own) > 1:
            raise ValueError("Which of your sites is this at? Name its site or its unit.")
        return self.locate(site, UNKNOWN_UNIT)

    def _own_site(self, name: str) -> Site:
        if name_key(name) not in self._own:
            own_names = " or ".join(site.name for site in self._own.values())
            raise ValueError(f"You can import into {own_names}, and not into “{name[:NAME_LENGTH]}”.")
        return self._own[name_key(name)]


def _check_names(site: str, unit: str) -> None:
    if not unit or max(len(site), len(unit)) > NAME_LENGTH:
        raise ValueError(f"Give the unit and its site names of at most {NAME_LENGTH} characters.")


def name_key(name: str) -> str:
    """Two names of sites or of units are the same if their keys are."""
    return fold(name).rstrip(".")
