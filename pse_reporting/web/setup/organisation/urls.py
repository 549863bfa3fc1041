from pse_reporting.web.setup.organisation import api, forms, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("setup/", views.checklist, shows.NO_REPORTS, name="checklist"),
    route(
        "setup/settings/",
        views.edit_settings,
        shows.NO_REPORTS,
        {"form_class": forms.SettingsForm, "title": "Your organisation"},
        name="settings",
    ),
    route(
        "setup/address/",
        views.edit_settings,
        shows.NO_REPORTS,
        {"form_class": forms.AddressForm, "title": "Reaching the server"},
        name="address",
    ),
    route("units/", views.unit_list, shows.NO_REPORTS, name="units"),
    route("units/<int:pk>/", views.edit_unit, shows.NO_REPORTS, name="unit"),
    route("units/sites/<int:pk>/", views.edit_site, shows.NO_REPORTS, name="site"),
]

calls = [
    *resource("units", api.UnitViewSet, shows.NO_REPORTS, name="unit"),
]
