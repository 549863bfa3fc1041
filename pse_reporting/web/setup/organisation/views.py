"""The administrator's checklist, settings, sites and units."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from ontology import AxisKind
from ontology.tables import TableError
from pse_reporting.accounts.actions import remove_site, save_setting
from pse_reporting.accounts.models import Installation, Site, Unit, User
from pse_reporting.accounts.queries import Permission, has_an_officer, sites_without_an_officer
from pse_reporting.exchange.lists.actions import add_units, import_units
from pse_reporting.matching.text.queries import model_problem
from pse_reporting.reviews.triage.queries import units_with_no_officer_but_their_manager
from pse_reporting.taxonomy.actions import save_unit
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.setup.organisation.forms import NewUnitsForm, SiteForm, UnitForm
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.stale_forms import RowForm


@needs(Permission.ADMINISTER)
def checklist(request: HttpRequest, user: User) -> HttpResponse:
    current = Installation.current()
    uncovered = [site.name for site in sites_without_an_officer()]
    steps = [
        ("Set the time zone and whom to phone", reverse("settings"), bool(current.time_zone)),
        ("Add your sites and units", reverse("units"), Unit.objects.exists()),
        ("Appoint a safety officer", f"{reverse('new-user')}?officer", has_an_officer() and not uncovered),
        ("Enter the address that ward computers use", reverse("address"), bool(current.address)),
    ]
    context = {
        "steps": steps,
        "all_done": all(done for *_, done in steps),
        "uncovered": uncovered,
        "managed_by_their_officer": units_with_no_officer_but_their_manager(),
        "model_problem": model_problem(),
    }
    return render(request, "setup/organisation/checklist.html", context)


@needs(Permission.ADMINISTER)
def edit_settings(request: HttpRequest, user: User, form_class: type[RowForm], title: str) -> HttpResponse:
    return _edit(request, user, Installation.current(), form_class, title, "checklist")


@needs(Permission.ADMINISTER)
def edit_site(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    site = get_object_or_404(Site, pk=pk)
    if "remove" in request.POST:
        return _remove(request, user, site)
    return _edit(request, user, site, SiteForm, site.name, "units")


def _remove(request: HttpRequest, user: User, site: Site) -> HttpResponse:
    form = Form(request.POST)
    with form.showing_errors():
        remove_site(administrator=user, site=site, confirmed=form.confirmed)
        messages.success(request, f"{site} is removed.")
        return redirect("units")
    return ask_again(request, form, f"Remove {site}", back=reverse("units"))


def _edit(
    request: HttpRequest,
    user: User,
    row: Installation | Site,
    form_class: type[RowForm],
    title: str,
    then: str,
) -> HttpResponse:
    form = form_class(row, posted(request))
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
            messages.success(request, f"Units added: {_add_units(user, form)}.")
            return redirect("units")
    sites = Site.objects.prefetch_related(Prefetch("units", Unit.objects.prefetch_related("terms")))
    return render(request, "setup/organisation/units.html", {"form": form, "sites": sites})


def _add_units(user: User, form: NewUnitsForm) -> int:
    chosen = form.cleaned_data
    if bool(chosen["file"]) == bool(chosen["units"]):
        raise ValidationError({"units": "Either type the units or choose a file."})
    if chosen["units"]:
        return add_units(administrator=user, site=chosen["site"], names=chosen["units"])
    try:
        return import_units(administrator=user, data=chosen["file"].read(), site=chosen["site"])
    except TableError as error:
        raise ValidationError({"file": error.lines}) from None


@needs(Permission.ADMINISTER)
def edit_unit(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    unit = get_object_or_404(Unit, pk=pk)
    title = unit.name
    form = UnitForm(unit, posted(request))
    form.fields["terms"].widget.axes = catalogue().axes_of_kind(AxisKind.UNIT)
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                save_unit(administrator=user, unit=unit, terms=form.cleaned_data["terms"])
            messages.success(request, "Saved.")
            return redirect("units")
    return render(request, "shared/forms/page.html", {"form": form, "title": title})
