"""The address of the audit page."""

from pse_reporting.web.audit import views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("audit/", views.audit, shows.MANY_EVENTS, name="audit"),
]
