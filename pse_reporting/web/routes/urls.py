"""The addresses of routing rules, teams, marked terms and referrals."""

from pse_reporting.web.routes import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("routes/", views.overview, shows.NO_REPORTS, name="routes"),
    route("routes/rules/new/", views.edit_rule, shows.NO_REPORTS, name="new-routing-rule"),
    route("routes/rules/<int:pk>/", views.edit_rule, shows.NO_REPORTS, name="routing-rule"),
    route("routes/teams/new/", views.edit_team, shows.NO_REPORTS, name="new-team"),
    route("routes/teams/<int:pk>/", views.edit_team, shows.NO_REPORTS, name="team"),
    route("routes/marks/", views.edit_marks, shows.NO_REPORTS, name="marks"),
    route("routes/marks/starter/", views.starter_marks, shows.NO_REPORTS, name="starter-marks"),
]

calls = [
    *resource("routing-rules", api.RoutingRuleViewSet, shows.NO_REPORTS, name="routing-rule"),
    *resource("teams", api.TeamViewSet, shows.NO_REPORTS, name="team"),
    route("marks/", api.Marks.as_view(), shows.NO_REPORTS, name="marks"),
    route("events/<int:pk>/referrals/", api.Referrals.as_view(), shows.EVENT, name="event-referrals"),
    route("events/<int:pk>/hand-back/", api.HandingBack.as_view(), shows.EVENT, name="event-hand-back"),
]
