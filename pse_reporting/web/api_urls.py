from drf_spectacular.views import SpectacularAPIView

from pse_reporting.web.events import api as triage
from pse_reporting.web.insights.briefings import api as briefings
from pse_reporting.web.insights.clusters import api as groups
from pse_reporting.web.insights.factors import api as graph
from pse_reporting.web.insights.trends import api as trends
from pse_reporting.web.lessons import api as lessons
from pse_reporting.web.notices import api as own
from pse_reporting.web.report import api as reports
from pse_reporting.web.report import suggestions_api
from pse_reporting.web.reviews import api as reviews
from pse_reporting.web.reviews import timeline_api
from pse_reporting.web.setup.rules import api as rules
from pse_reporting.web.shared import api_access, shows
from pse_reporting.web.shared.routes import resource, route
from pse_reporting.web.similar_cases import api as matching
from pse_reporting.web.taxonomy.terms import api as terms

app_name = "api"

urlpatterns = [
    route("schema/", SpectacularAPIView.as_view(), shows.NO_REPORTS, name="schema"),
    route("similar/", matching.SimilarToTerms.as_view(), shows.MANY_EVENTS, name="similar"),
    route("events/<int:pk>/similar/", matching.SimilarToEvent.as_view(), shows.EVENT, name="event-similar"),
    route("suggestions/", suggestions_api.SuggestionsForText.as_view(), shows.OWN_REPORT, name="suggestions"),
    route(
        "events/<int:pk>/suggestions/",
        suggestions_api.SuggestionsForEvent.as_view(),
        shows.EVENT,
        name="event-suggestions",
    ),
    route("attachments/<int:pk>/", own.AttachmentFile.as_view(), shows.ATTACHMENT, name="attachment"),
    route("events/<int:pk>/mentions/", timeline_api.Mentions.as_view(), shows.EVENT, name="event-mentions"),
    route("reviews/<int:pk>/draft/", timeline_api.Draft.as_view(), shows.REVIEW, name="review-draft"),
    route("edges/", graph.Edges.as_view(), shows.MANY_EVENTS, name="edges"),
    route("answer/", graph.Answers.as_view(), shows.MANY_EVENTS, name="answer"),
    route(
        "events/<int:pk>/recommendations/",
        graph.ForEvent.as_view(),
        shows.EVENT,
        name="event-recommendations",
    ),
    route(
        "reviews/<int:pk>/recommendations/",
        graph.ForReview.as_view(),
        shows.REVIEW,
        name="review-recommendations",
    ),
    route("trends/", trends.Trends.as_view(), shows.MANY_EVENTS, name="trends"),
    route("explanation/", trends.Explanations.as_view(), shows.MANY_EVENTS, name="explanation"),
    route("other-groups/", groups.OtherGroups.as_view(), shows.MANY_EVENTS, name="other-groups"),
    route("units/<int:pk>/huddle/", briefings.UnitHuddle.as_view(), shows.HUDDLE, name="huddle"),
    route(
        "units/<int:pk>/noticeboard/",
        briefings.UnitNoticeboard.as_view(),
        shows.NO_REPORTS,
        name="noticeboard",
    ),
    route("board-pack/", briefings.Board.as_view(), shows.MANY_EVENTS, name="board-pack"),
    *resource("reports", reports.ReportViewSet, shows.OWN_REPORT, name="report"),
    *resource("receipt", reports.ReceiptViewSet, shows.OWN_REPORT, name="receipt"),
    *resource("events", triage.EventViewSet, shows.MANY_EVENTS, name="event", item_shows=shows.EVENT),
    *resource("inbox", triage.InboxViewSet, shows.MANY_EVENTS, name="inbox"),
    *resource("duties", triage.DutyViewSet, shows.MANY_EVENTS, name="duty"),
    *resource("filters", triage.SavedFilterViewSet, shows.NO_REPORTS, name="filter"),
    *resource("reviews", reviews.ReviewViewSet, shows.MANY_EVENTS, name="review", item_shows=shows.REVIEW),
    *resource("actions", reviews.ActionViewSet, shows.MANY_EVENTS, name="action", item_shows=shows.ACTION),
    *resource("clusters", groups.ClusterViewSet, shows.MANY_EVENTS, name="cluster", item_shows=shows.CLUSTER),
    *resource("retaggings", groups.RetaggingViewSet, shows.MANY_EVENTS, name="retagging"),
    *resource("bed-days", trends.BedDaysViewSet, shows.NO_REPORTS, name="bed-days"),
    *resource("questions", rules.QuestionViewSet, shows.NO_REPORTS, name="question"),
    *resource("rules", rules.RuleViewSet, shows.NO_REPORTS, name="rule"),
    *resource("notices", own.NoticeViewSet, shows.NO_REPORTS, name="notice"),
    *resource("lessons", lessons.LessonViewSet, shows.LESSONS, name="lesson", item_shows=shows.LESSON),
    *resource("terms", terms.TermViewSet, shows.NO_REPORTS, name="term"),
    *resource("units", terms.UnitViewSet, shows.NO_REPORTS, name="unit"),
    *resource("votes", matching.VoteViewSet, shows.MANY_EVENTS, name="vote"),
    *resource("weights", matching.WeightViewSet, shows.NO_REPORTS, name="weights"),
    route("<path:rest>", api_access.not_found, shows.NO_REPORTS, name="not-found"),
]
