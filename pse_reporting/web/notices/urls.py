"""The addresses of a user's notices."""

from pse_reporting.web.notices import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("notices/", views.notices, shows.NO_REPORTS, name="notices"),
]

calls = [
    *resource("notices", api.NoticeViewSet, shows.NO_REPORTS, name="notice"),
]
