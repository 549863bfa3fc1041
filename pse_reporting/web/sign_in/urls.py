"""The addresses for signing in and out."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.sign_in import directory, views

pages = [
    route("sign-in/<slug:provider_id>/", directory.leave, shows.NO_REPORTS, name="openid_connect_login"),
    route(
        "sign-in/<slug:provider_id>/callback/",
        directory.come_back,
        shows.NO_REPORTS,
        name="openid_connect_callback",
    ),
    route("sign-in/", views.sign_in, shows.NO_REPORTS, name="sign-in"),
    # A receipt's “Finish” comes here too.
    route("sign-out/", views.sign_out, shows.OWN_REPORT, name="sign-out"),
]
