from django.urls import path
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from pse_reporting.web.api import access, events, lessons, matching, reports, suggestions, terms

app_name = "api"

router = SimpleRouter(use_regex_path=False)
router.register("reports", reports.ReportViewSet, "report")
router.register("receipt", reports.ReceiptViewSet, "receipt")
router.register("events", events.EventViewSet, "event")
router.register("lessons", lessons.LessonViewSet, "lesson")
router.register("terms", terms.TermViewSet, "term")
router.register("units", terms.UnitViewSet, "unit")
router.register("votes", matching.VoteViewSet, "vote")
router.register("weights", matching.WeightViewSet, "weights")

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("similar/", matching.SimilarToTerms.as_view(), name="similar"),
    path("events/<int:pk>/similar/", matching.SimilarToEvent.as_view(), name="event-similar"),
    path("suggestions/", suggestions.SuggestionsForText.as_view(), name="suggestions"),
    path("events/<int:pk>/suggestions/", suggestions.SuggestionsForEvent.as_view(), name="event-suggestions"),
    *router.urls,
    path("<path:rest>", access.not_found, name="not-found"),
]
