"""The addresses of the pages and calls for lessons."""

from pse_reporting.web.lessons import api, editing, sharing, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("lessons/", views.lesson_list, shows.LESSONS, name="lessons"),
    route("lessons/queue/", views.queue, shows.MANY_EVENTS, name="lesson-queue"),
    route("lessons/share/", sharing.share, shows.MANY_EVENTS, name="share-lessons"),
    route("lessons/new/", editing.edit_lesson, shows.MANY_EVENTS, name="new-lesson"),
    route("lessons/<int:pk>/", views.lesson_page, shows.LESSON, name="lesson"),
    route("lessons/<int:pk>/edit/", editing.edit_lesson, shows.LESSON, name="edit-lesson"),
]

calls = [
    *resource("lessons", api.LessonViewSet, shows.LESSONS, name="lesson", item_shows=shows.LESSON),
]
