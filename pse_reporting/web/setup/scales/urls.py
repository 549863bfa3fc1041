"""The addresses of the harm levels and the risk matrix."""

from pse_reporting.web.setup.scales import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("scales/", views.harm_levels, shows.NO_REPORTS, name="harm-levels"),
    route("scales/risk/", views.risk_matrix, shows.NO_REPORTS, name="risk-matrix"),
]

calls = [
    route("harm-levels/", api.HarmLevels.as_view(), shows.NO_REPORTS, name="harm-levels"),
    route("risk-matrix/", api.Matrix.as_view(), shows.NO_REPORTS, name="risk-matrix"),
]
