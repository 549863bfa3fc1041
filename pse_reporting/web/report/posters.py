"""Posters for a unit's wall, whose QR code opens the report form with that unit chosen."""

from collections.abc import Iterable
from dataclasses import dataclass

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from pse_reporting.accounts.models import Installation, Site, Unit, User
from pse_reporting.accounts.queries import Permission
from pse_reporting.web.shared.guards import needs


@dataclass(frozen=True)
class Poster:
    unit: Unit
    address: str

    @property
    def qr_code(self) -> str:
        """Always black on white, since not every camera reads the reverse."""
        return segno.make_qr(self.address, error="m").svg_data_uri(light="white", omitsize=True)


@needs(Permission.ADMINISTER)
def posters(request: HttpRequest, user: User) -> HttpResponse:
    units = Unit.objects.filter(is_open=True).select_related("site")
    return render(request, "report/posters.html", {"units": units})


@needs(Permission.ADMINISTER)
def unit_poster(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    unit = get_object_or_404(Unit, pk=pk, is_open=True)
    return _draw(request, f"Poster for {unit}", [unit])


@needs(Permission.ADMINISTER)
def site_posters(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    site = get_object_or_404(Site, pk=pk)
    return _draw(request, f"Posters for {site}", site.units.filter(is_open=True))


def _draw(request: HttpRequest, title: str, units: Iterable[Unit]) -> HttpResponse:
    server = Installation.current().address or f"{request.scheme}://{request.get_host()}"
    sheets = [Poster(unit, f"{server}{reverse('report')}?unit={unit.pk}") for unit in units]
    return render(request, "report/poster.html", {"title": title, "posters": sheets, "server": server})
