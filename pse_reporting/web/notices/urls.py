"""The addresses of a user's notices."""

from pse_reporting.web.notices import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("notices/", views.notices, shows.NOTICES, name="notices"),
    route("notices/<int:pk>/", views.follow, shows.NO_REPORTS, name="open-notice"),
]

calls = [
    *resource("notices", api.NoticeViewSet, shows.NO_REPORTS, name="notice"),
]
