"""The address of the Today page."""

from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.today import views

pages = [route("today/", views.today_page, shows.MANY_EVENTS, name="today")]
