"""The addresses for sorting out events that have only "Other"."""

from pse_reporting.web.insights.missing_terms import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("other/", views.workbench, shows.MANY_EVENTS, name="other"),
    route("other/retag/", views.retag_page, shows.MANY_EVENTS, name="retag-group"),
]

calls = [
    route("other-groups/", api.MissingTermGroups.as_view(), shows.MANY_EVENTS, name="other-groups"),
    *resource("retaggings", api.RetaggingViewSet, shows.MANY_EVENTS, name="retagging"),
]
