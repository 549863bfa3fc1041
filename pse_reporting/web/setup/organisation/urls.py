"""The addresses of the checklist, the settings, the sites and the units."""

from pse_reporting.web.setup.organisation import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("setup/", views.checklist, shows.NO_REPORTS, name="checklist"),
    route("setup/settings/", views.edit_settings, shows.NO_REPORTS, name="settings"),
    route("setup/address/", views.edit_address, shows.NO_REPORTS, name="address"),
    route("units/", views.unit_list, shows.NO_REPORTS, name="units"),
    route("units/<int:pk>/", views.edit_unit, shows.NO_REPORTS, name="unit"),
    route("units/sites/<int:pk>/", views.edit_site, shows.NO_REPORTS, name="site"),
    route("units/divisions/new/", views.edit_division, shows.NO_REPORTS, name="new-division"),
    route("units/divisions/<int:pk>/", views.edit_division, shows.NO_REPORTS, name="division"),
]

calls = [
    *resource("units", api.UnitViewSet, shows.NO_REPORTS, name="unit"),
]
