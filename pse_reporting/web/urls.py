"""Every page. Each feature lists its own in its `urls.py`."""

from django.urls import include, path

from pse_reporting.web.account import urls as account
from pse_reporting.web.answers import urls as answers
from pse_reporting.web.audit import urls as audit
from pse_reporting.web.candour import urls as candour
from pse_reporting.web.corrective_actions import urls as corrective_actions
from pse_reporting.web.duties import urls as duties
from pse_reporting.web.events import urls as events
from pse_reporting.web.exports import urls as exports
from pse_reporting.web.imports import urls as imports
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
from pse_reporting.web.question_files import urls as question_files
from pse_reporting.web.receipt import urls as receipt
from pse_reporting.web.redaction import urls as redaction
from pse_reporting.web.report import urls as report
from pse_reporting.web.reviews import urls as reviews
from pse_reporting.web.routes import urls as routes
from pse_reporting.web.safety_alerts import urls as safety_alerts
from pse_reporting.web.serious_events import urls as serious_events
from pse_reporting.web.setup.organisation import urls as organisation
from pse_reporting.web.setup.people import urls as people
from pse_reporting.web.setup.retention import urls as retention
from pse_reporting.web.setup.rules import urls as rules
from pse_reporting.web.setup.scales import urls as scales
from pse_reporting.web.setup.status import urls as status
from pse_reporting.web.shared import urls as shared
from pse_reporting.web.sign_in import urls as sign_in
from pse_reporting.web.similar_cases import urls as similar_cases
from pse_reporting.web.studies import urls as studies
from pse_reporting.web.taxonomy.crosswalks import urls as crosswalks
from pse_reporting.web.taxonomy.dictionary import urls as dictionary
from pse_reporting.web.taxonomy.follow_up_questions import urls as follow_up_questions
from pse_reporting.web.taxonomy.proposals import urls as proposals
from pse_reporting.web.taxonomy.question_sets import urls as question_sets
from pse_reporting.web.taxonomy.releases import urls as releases
from pse_reporting.web.taxonomy.terms import urls as terms
from pse_reporting.web.today import urls as today
from pse_reporting.web.unit_requests import urls as unit_requests
from pse_reporting.web.voices import urls as voices
from pse_reporting.web.weights import urls as weights

urlpatterns = [
    path("api/v1/", include("pse_reporting.web.api_urls")),
    *account.pages,
    *audit.pages,
    *candour.pages,
    *corrective_actions.pages,
    *duties.pages,
    *events_people.pages,
    *exports.pages,
    *imports.pages,
    *inbox.pages,
    *bed_days.pages,
    *briefings.pages,
    *clusters.pages,
    *factors.pages,
    *missing_terms.pages,
    *questions.pages,
    *recommendations.pages,
    *trends.pages,
    *lessons.pages,
    *libraries.pages,
    *notices.pages,
    *outside_reports.pages,
    *receipt.pages,
    *redaction.pages,
    *report.pages,
    *reviews.pages,
    *routes.pages,
    *safety_alerts.pages,
    *serious_events.pages,
    *organisation.pages,
    *people.pages,
    *retention.pages,
    *rules.pages,
    *scales.pages,
    *status.pages,
    *shared.pages,
    *sign_in.pages,
    *similar_cases.pages,
    *studies.pages,
    *crosswalks.pages,
    *dictionary.pages,
    *follow_up_questions.pages,
    *question_sets.pages,
    *question_files.pages,
    *answers.pages,
    *proposals.pages,
    *releases.pages,
    *terms.pages,
    *today.pages,
    *unit_requests.pages,
    *voices.pages,
    *weights.pages,
    *events.pages,  # last, since its steps take any word after an event's id
]
