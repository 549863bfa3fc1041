"""The addresses of a user's own account."""

from pse_reporting.web.account import views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("account/two-step/", views.two_step, shows.NO_REPORTS, name="two-step"),
    route("account/", views.account, shows.NO_REPORTS, name="account"),
    route("account/tokens/<int:pk>/revoke/", views.revoke, shows.NO_REPORTS, name="revoke-token"),
]
