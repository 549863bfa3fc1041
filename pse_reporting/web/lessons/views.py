"""The list of lessons, a lesson's page, and the queue of lessons to write."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import (
    editable_lessons,
    lesson_queue,
    readable_lessons,
    visible_to,
    with_details,
)
from pse_reporting.matching.search.queries import search_lessons
from pse_reporting.reviews.unit_requests.queries import answers_to
from pse_reporting.web.lessons.forms import SearchForm
from pse_reporting.web.shared.guards import needs

_LESSONS_A_PAGE = 18  # Full rows of two cards, or of three.
_EVENTS_A_PAGE = 20


@needs(Permission.SIGNED_IN)
def lesson_list(request: HttpRequest, user: User) -> HttpResponse:
    form = SearchForm(request.GET)
    searched = form.cleaned_data["q"] if form.is_valid() else ""
    lessons = search_lessons(readable_lessons(user), searched).prefetch_related("terms")
    page = Paginator(lessons, _LESSONS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "lessons/list.html", {"form": form, "page": page})


@needs(Permission.SIGNED_IN)
def lesson_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    lesson = get_object_or_404(readable_lessons(user), pk=pk)
    events = with_details(visible_to(user).filter(lessons=lesson)).order_by("-day", "-pk")
    context = {
        "lesson": lesson,
        "page": Paginator(events, _EVENTS_A_PAGE).get_page(request.GET.get("page")),
        "editable": editable_lessons(user).filter(pk=pk).exists(),
        "answers": answers_to(user, lesson),
        "today": today(),
    }
    return render(request, "lessons/lesson.html", context)


@needs(Permission.REVIEW)
def queue(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "lessons/queue.html", {"queue": lesson_queue(user)})
