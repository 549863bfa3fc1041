"""The addresses of the rules for alerts and deadlines."""

from pse_reporting.web.setup.rules import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("rules/", views.triage_rules, shows.NO_REPORTS, name="rules"),
    route("rules/new/", views.edit_rule, shows.NO_REPORTS, name="new-rule"),
    route("rules/<int:pk>/", views.edit_rule, shows.NO_REPORTS, name="rule"),
]

calls = [
    *resource("rules", api.RuleViewSet, shows.NO_REPORTS, name="rule"),
]
