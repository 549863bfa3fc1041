"""The addresses for the huddle and the board pack."""

from pse_reporting.web.insights.briefings import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import route

pages = [
    route("huddle/", views.choose_unit, shows.NO_REPORTS, name="huddles"),
    route("huddle/<int:pk>/", views.huddle_page, shows.HUDDLE, name="huddle"),
    route("board-pack/", views.board_page, shows.MANY_EVENTS, name="board-pack"),
]

calls = [
    route("units/<int:pk>/huddle/", api.UnitHuddle.as_view(), shows.HUDDLE, name="huddle"),
    route("units/<int:pk>/noticeboard/", api.UnitNoticeboard.as_view(), shows.NO_REPORTS, name="noticeboard"),
    route("board-pack/", api.Board.as_view(), shows.MANY_EVENTS, name="board-pack"),
]
