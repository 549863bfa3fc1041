"""Every call of the API. Each feature lists its own in its `urls.py`."""

from pse_reporting.web.answers import urls as answers
from pse_reporting.web.candour import urls as candour
from pse_reporting.web.corrective_actions import urls as corrective_actions
from pse_reporting.web.duties import urls as duties
from pse_reporting.web.events import urls as events
from pse_reporting.web.inbox import urls as inbox
from pse_reporting.web.insights.bed_days import urls as bed_days
from pse_reporting.web.insights.briefings import urls as briefings
from pse_reporting.web.insights.clusters import urls as clusters
from pse_reporting.web.insights.factors import urls as factors
from pse_reporting.web.insights.missing_terms import urls as missing_terms
from pse_reporting.web.insights.questions import urls as questions
from pse_reporting.web.insights.recommendations import urls as recommendations
from pse_reporting.web.insights.trends import urls as trends
from pse_reporting.web.lessons import urls as lessons
from pse_reporting.web.libraries import urls as libraries
from pse_reporting.web.notices import urls as notices
from pse_reporting.web.outside_reports import urls as outside_reports
from pse_reporting.web.people import urls as events_people
from pse_reporting.web.receipt import urls as receipt
from pse_reporting.web.report import urls as report
from pse_reporting.web.reviews import urls as reviews
from pse_reporting.web.routes import urls as routes
from pse_reporting.web.safety_alerts import urls as safety_alerts
from pse_reporting.web.serious_events import urls as serious_events
from pse_reporting.web.setup.organisation import urls as organisation
from pse_reporting.web.setup.rules import urls as rules
from pse_reporting.web.setup.scales import urls as scales
from pse_reporting.web.setup.scales.api import StandardSchema
from pse_reporting.web.shared import api_access, shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.similar_cases import urls as similar_cases
from pse_reporting.web.taxonomy.follow_up_questions import urls as follow_up_questions
from pse_reporting.web.taxonomy.question_sets import urls as question_sets
from pse_reporting.web.taxonomy.terms import urls as terms
from pse_reporting.web.voices import urls as voices
from pse_reporting.web.weights import urls as weights

app_name = "api"

urlpatterns = [
    route("schema/", StandardSchema.as_view(), shows.NO_REPORTS, name="schema"),
    *candour.calls,
    *corrective_actions.calls,
    *duties.calls,
    *events_people.calls,
    *events.calls,
    *inbox.calls,
    *bed_days.calls,
    *briefings.calls,
    *clusters.calls,
    *factors.calls,
    *missing_terms.calls,
    *questions.calls,
    *recommendations.calls,
    *trends.calls,
    *lessons.calls,
    *libraries.calls,
    *notices.calls,
    *outside_reports.calls,
    *receipt.calls,
    *report.calls,
    *reviews.calls,
    *routes.calls,
    *safety_alerts.calls,
    *serious_events.calls,
    *organisation.calls,
    *rules.calls,
    *scales.calls,
    *similar_cases.calls,
    *follow_up_questions.calls,
    *question_sets.calls,
    *answers.calls,
    *terms.calls,
    *voices.calls,
    *weights.calls,
    route("<path:rest>", api_access.not_found, shows.NO_REPORTS, name="not-found"),
]
