"""The administrator's checklist, settings, sites and units."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from ontology.tables import TableError
from pse_reporting.accounts.actions import remove_division, remove_site, save_division, save_setting
from pse_reporting.accounts.models import Division, Installation, Site, Unit, User
from pse_reporting.accounts.queries import Permission
from pse_reporting.exchange.lists.actions import add_units, import_units
from pse_reporting.operations.queries import setup_checklist
from pse_reporting.taxonomy.actions import save_unit
from pse_reporting.web.setup.organisation.forms import (
    AddressForm,
    DivisionForm,
    NewUnitsForm,
    SettingsForm,
    SiteForm,
    UnitForm,
)
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.stale_forms import RowForm

_LATER_STEPS = [
    ("Give each unit a manager", "New events go to their unit's manager.", "users"),
    ("Check the deadlines", "The first rules are examples, and your law may differ.", "rules"),
    ("Send events to specialists", "Pharmacy can be sent every event about medicines.", "routes"),
    ("Print the posters", "Each has a QR code that opens the form for its unit.", "posters"),
]


@dataclass(frozen=True)
class Step:
    label: str
    purpose: str
    url: str
    is_done: bool


@needs(Permission.ADMINISTER)
def checklist(request: HttpRequest, user: User) -> HttpResponse:
    progress = setup_checklist()
    steps = [
        Step(
            "Set the time zone and whom to phone",
            "Deadlines follow the time zone, and the form names whom to phone.",
            reverse("settings"),
            progress.has_time_zone,
        ),
        Step(
            "Add your sites and units",
            "Staff choose one of them when they report.",
            reverse("units"),
            progress.has_units,
        ),
        Step(
            "Appoint a safety officer",
            "Serious harm goes to an officer, so each site needs one.",
            f"{reverse('new-user')}?officer",
            progress.has_officers,
        ),
        Step(
            "Enter the address that ward computers use",
            "Posters and mail link to it.",
            reverse("address"),
            progress.has_address,
        ),
    ]
    context = {
        "steps": steps,
        "done_count": sum(step.is_done for step in steps),
        "later_steps": _LATER_STEPS,
        "checklist": progress,
    }
    return render(request, "setup/organisation/checklist.html", context)


@needs(Permission.ADMINISTER)
def edit_settings(request: HttpRequest, user: User) -> HttpResponse:
    installation = Installation.current()
    form = SettingsForm(installation, posted(request))
    return _settings_page(request, user, form, installation, title="Your organisation", then="checklist")


@needs(Permission.ADMINISTER)
def edit_address(request: HttpRequest, user: User) -> HttpResponse:
    installation = Installation.current()
    form = AddressForm(installation, posted(request))
    return _settings_page(request, user, form, installation, title="Reaching the server", then="checklist")


@needs(Permission.ADMINISTER)
def edit_site(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    site = get_object_or_404(Site, pk=pk)
    if "remove" in request.POST:
        return _remove_site(request, user, site)
    form = SiteForm(site, posted(request))
    return _settings_page(request, user, form, site, title=site.name, then="units")


def _remove_site(request: HttpRequest, user: User, site: Site) -> HttpResponse:
    form = Form(request.POST)
    with form.showing_errors():
        remove_site(administrator=user, site=site, confirmed=form.confirmed)
        messages.success(request, f"{site} is removed.")
        return redirect("units")
    return ask_again(request, form, f"Remove {site}", back=reverse("units"))


@needs(Permission.ADMINISTER)
def edit_division(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    division = get_object_or_404(Division, pk=pk) if pk else Division()
    if pk and "remove" in request.POST:
        return _remove_division(request, user, division)
    title = division.name or "Add a division"
    form = DivisionForm(division, posted(request))
    if form.is_valid():
        units = list(form.cleaned_data["units"])
        with form.showing_errors():
            with form.overwriting():
                save_division(administrator=user, division=division, units=units, confirmed=form.confirmed)
            messages.success(request, "Saved.")
            return redirect("units")
    context = {"form": form, "title": title, "is_stored": bool(pk)}
    return render(request, "setup/organisation/division.html", context)


def _remove_division(request: HttpRequest, user: User, division: Division) -> HttpResponse:
    form = Form(request.POST)
    with form.showing_errors():
        remove_division(administrator=user, division=division)
        messages.success(request, f"{division} is removed.")
        return redirect("units")
    return ask_again(request, form, f"Remove {division}", back=reverse("units"))


def _settings_page(
    request: HttpRequest, user: User, form: RowForm, row: Installation | Site, *, title: str, then: str
) -> HttpResponse:
    """Draw the form, or save its row and go on to the page that `then` names."""
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_setting(administrator=user, row=row)
            messages.success(request, "Saved.")
            return redirect(then)
    return render(request, "shared/forms/page.html", {"form": form, "title": title})


@needs(Permission.ADMINISTER)
def unit_list(request: HttpRequest, user: User) -> HttpResponse:
    form = NewUnitsForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_errors():
            added = _add_units(request, user, form)
            messages.success(request, f"Units added: {added}.")
            return redirect("units")
    sites = Site.objects.prefetch_related("units__terms", "units__division")
    context = {"form": form, "sites": sites, "divisions": Division.objects.prefetch_related("units")}
    return render(request, "setup/organisation/units.html", context)


def _add_units(request: HttpRequest, user: User, form: NewUnitsForm) -> int:
    answers = form.cleaned_data
    if answers["units"]:
        return add_units(administrator=user, site=answers["site"], names=answers["units"])
    try:
        with form.reading(request) as file:
            return import_units(administrator=user, data=file, site=answers["site"])
    except TableError as error:
        raise ValidationError({"file": error.lines}) from None


@needs(Permission.ADMINISTER)
def edit_unit(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    unit = get_object_or_404(Unit, pk=pk)
    title = unit.name
    form = UnitForm(unit, posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_unit(administrator=user, unit=unit, terms=form.cleaned_data["terms"])
            messages.success(request, "Saved.")
            return redirect("units")
    return render(request, "shared/forms/page.html", {"form": form, "title": title})
