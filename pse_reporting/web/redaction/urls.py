"""The address of the redaction page."""

from pse_reporting.web.redaction import views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("events/<int:pk>/redact/", views.redaction_page, shows.EVENT, name="redact"),
]
