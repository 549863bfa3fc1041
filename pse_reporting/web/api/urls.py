from django.urls import path
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from pse_reporting.web.api import (
    access,
    briefings,
    graph,
    groups,
    lessons,
    matching,
    own,
    reading,
    reports,
    reviews,
    rules,
    suggestions,
    terms,
    trends,
    triage,
)

app_name = "api"

router = SimpleRouter(use_regex_path=False)
router.register("reports", reports.ReportViewSet, "report")
router.register("receipt", reports.ReceiptViewSet, "receipt")
router.register("events", triage.EventViewSet, "event")
router.register("inbox", triage.InboxViewSet, "inbox")
router.register("filters", triage.SavedFilterViewSet, "filter")
router.register("reviews", reviews.ReviewViewSet, "review")
router.register("actions", reviews.ActionViewSet, "action")
router.register("clusters", groups.ClusterViewSet, "cluster")
router.register("retaggings", groups.RetaggingViewSet, "retagging")
router.register("bed-days", trends.BedDaysViewSet, "bed-days")
router.register("questions", rules.QuestionViewSet, "question")
router.register("rules", rules.RuleViewSet, "rule")
router.register("notices", own.NoticeViewSet, "notice")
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
    path("attachments/<int:pk>/", own.AttachmentFile.as_view(), name="attachment"),
    path("events/<int:pk>/mentions/", reading.Mentions.as_view(), name="event-mentions"),
    path("reviews/<int:pk>/draft/", reading.Draft.as_view(), name="review-draft"),
    path("edges/", graph.Edges.as_view(), name="edges"),
    path("answer/", graph.Answers.as_view(), name="answer"),
    path("events/<int:pk>/recommendations/", graph.ForEvent.as_view(), name="event-recommendations"),
    path("reviews/<int:pk>/recommendations/", graph.ForReview.as_view(), name="review-recommendations"),
    path("trends/", trends.Trends.as_view(), name="trends"),
    path("explanation/", trends.Explanations.as_view(), name="explanation"),
    path("other-groups/", groups.OtherGroups.as_view(), name="other-groups"),
    path("units/<int:pk>/huddle/", briefings.UnitHuddle.as_view(), name="huddle"),
    path("units/<int:pk>/noticeboard/", briefings.UnitNoticeboard.as_view(), name="noticeboard"),
    path("board-pack/", briefings.Board.as_view(), name="board-pack"),
    *router.urls,
    path("<path:rest>", access.not_found, name="not-found"),
]
