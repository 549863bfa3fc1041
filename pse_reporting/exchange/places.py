"""Matching the sites and units that a file names with those that exist."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ontology.text import fold
from pse_reporting.accounts.actions import save_setting
from pse_reporting.accounts.models import Site, Unit
from pse_reporting.accounts.permissions import Actor
from pse_reporting.limits import NAME_LENGTH

FIRST_SITE = "Main site"
UNKNOWN_SITE = "Site not known"


@dataclass(frozen=True)
class Place:
    site: str
    unit: str


class Places:
    def __init__(self) -> None:
        self._sites = {_key(site.name): site for site in Site.objects.all()}
        self._units: dict[str, dict[str, Unit]] = defaultdict(dict)
        for unit in Unit.objects.select_related("site"):
            self._units[_key(unit.name)][_key(unit.site.name)] = unit
        self.created = 0

    def locate(self, site: str, unit: str) -> Place:
        """Fill in the site where only one is possible."""
        if not unit or max(len(site), len(unit)) > NAME_LENGTH:
            raise ValueError(f"Give the unit and its site names of at most {NAME_LENGTH} characters.")
        if site:
            return Place(site, unit)
        possible = [known.site for known in self._units[_key(unit)].values()] or list(self._sites.values())
        if len(possible) > 1 and self._units[_key(unit)]:
            raise ValueError(f"Which site is “{unit}” at? Name its site.")
        if len(possible) > 1:
            return Place(UNKNOWN_SITE, unit)
        return Place(possible[0].name if possible else FIRST_SITE, unit)

    def count_new(self, places: Iterable[Place]) -> int:
        keys = {(_key(place.unit), _key(place.site)) for place in places}
        return sum(site not in self._units[unit] for unit, site in keys)

    def unit(self, administrator: Actor, place: Place) -> Unit:
        """The unit, created if it is new."""
        site_key, at_site = _key(place.site), self._units[_key(place.unit)]
        if site_key not in self._sites:
            self._sites[site_key] = Site(name=place.site)
            save_setting(administrator=administrator, row=self._sites[site_key])
        if site_key not in at_site:
            at_site[site_key] = Unit(site=self._sites[site_key], name=place.unit)
            save_setting(administrator=administrator, row=at_site[site_key])
            self.created += 1
        return at_site[site_key]


def _key(name: str) -> str:
    return fold(name).rstrip(".")
