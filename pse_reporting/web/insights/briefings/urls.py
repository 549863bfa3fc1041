"""The addresses for the huddle and the committee pack."""

from pse_reporting.web.insights.briefings import api, meeting_api, meeting_views, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("huddle/", views.choose_unit, shows.NO_REPORTS, name="huddles"),
    route("huddle/<int:pk>/", views.huddle_page, shows.HUDDLE, name="huddle"),
    route("board-pack/", views.board_page, shows.MANY_EVENTS, name="board-pack"),
    route("board-pack/meetings/", meeting_views.meeting_list, shows.NO_REPORTS, name="meetings"),
    route("board-pack/meetings/new/", meeting_views.prepare, shows.NO_REPORTS, name="new-meeting"),
    route("board-pack/meetings/<int:pk>/", meeting_views.meeting_page, shows.MANY_EVENTS, name="meeting"),
    route("board-pack/meetings/<int:pk>/edit/", meeting_views.edit, shows.NO_REPORTS, name="edit-meeting"),
    route(
        "board-pack/meetings/<int:pk>/freeze/", meeting_views.freeze, shows.NO_REPORTS, name="freeze-meeting"
    ),
    route(
        "board-pack/meetings/<int:pk>/discard/",
        meeting_views.discard,
        shows.NO_REPORTS,
        name="discard-meeting",
    ),
    route(
        "board-pack/meetings/<int:pk>/decisions/",
        meeting_views.decisions,
        shows.NO_REPORTS,
        name="meeting-decisions",
    ),
]

calls = [
    *resource("board-pack/meetings", meeting_api.MeetingViewSet, shows.MANY_EVENTS, name="meeting"),
    route("units/<int:pk>/huddle/", api.UnitHuddle.as_view(), shows.HUDDLE, name="huddle"),
    route("units/<int:pk>/noticeboard/", api.UnitNoticeboard.as_view(), shows.NO_REPORTS, name="noticeboard"),
    route("board-pack/", api.Board.as_view(), shows.MANY_EVENTS, name="board-pack"),
]
