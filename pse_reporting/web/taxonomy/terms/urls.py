"""The addresses of terms and axes."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route
from pse_reporting.web.taxonomy.terms import api, views

pages = [
    route("terms/", views.tree, shows.NO_REPORTS, name="terms"),
    route("terms/<int:pk>/split/", views.split_term, shows.NO_REPORTS, name="split-term"),
    route("terms/axes/new/", views.edit_axis, shows.NO_REPORTS, name="new-axis"),
    route("terms/axes/<int:pk>/", views.edit_axis, shows.NO_REPORTS, name="axis"),
    route("terms/axes/<int:pk>/add/", views.add_term, shows.NO_REPORTS, name="new-term"),
    route("terms/<int:pk>/", views.edit_term, shows.NO_REPORTS, name="term"),
    route("terms/<int:pk>/branch/", views.branch, shows.NO_REPORTS, name="branch"),
    route("terms/<int:pk>/retire/", views.retire_term, shows.NO_REPORTS, name="retire-term"),
]

calls = [
    *resource("terms", api.TermViewSet, shows.NO_REPORTS, name="term"),
]
