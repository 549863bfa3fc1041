"""The addresses of proposed terms."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.taxonomy.proposals import views

pages = [
    route("propose-a-term/", views.propose, shows.NO_REPORTS, name="propose-term"),
    route("terms/proposals/<int:pk>/decline/", views.decline, shows.NO_REPORTS, name="decline-proposal"),
]
