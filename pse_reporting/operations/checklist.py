"""How far an administrator has got with setting the installation up."""

from dataclasses import dataclass

from pse_reporting.accounts.models import Installation, Site, Unit
from pse_reporting.accounts.queries import has_an_officer, sites_without_an_officer
from pse_reporting.matching.text.queries import model_problem
from pse_reporting.reviews.triage.queries import units_with_no_officer_but_their_manager


@dataclass(frozen=True)
class Checklist:
    has_time_zone: bool
    has_units: bool
    has_officers: bool  # for every site
    has_address: bool
    sites_without_an_officer: list[Site]
    units_managed_by_their_officer: list[Unit]
    model_problem: str

    @property
    def is_complete(self) -> bool:
        return self.has_time_zone and self.has_units and self.has_officers and self.has_address


def setup_checklist() -> Checklist:
    installation = Installation.current()
    uncovered_sites = sites_without_an_officer()
    return Checklist(
        has_time_zone=bool(installation.time_zone),
        has_units=Unit.objects.exists(),
        has_officers=has_an_officer() and not uncovered_sites,
        has_address=bool(installation.address),
        sites_without_an_officer=uncovered_sites,
        units_managed_by_their_officer=units_with_no_officer_but_their_manager(),
        model_problem=model_problem(),
    )
