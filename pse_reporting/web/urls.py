from django.urls import include, path

from pse_reporting.web.account import views as account
from pse_reporting.web.audit import views as audit
from pse_reporting.web.corrective_actions import views as actions
from pse_reporting.web.events import mentions, step_forms, suggested_tags
from pse_reporting.web.events import views as events
from pse_reporting.web.exports import for_outside_use
from pse_reporting.web.exports import views as exports
from pse_reporting.web.imports import additions
from pse_reporting.web.imports import views as imports
from pse_reporting.web.inbox import views as inbox
from pse_reporting.web.insights.bed_days import views as bed_days
from pse_reporting.web.insights.briefings import views as briefings
from pse_reporting.web.insights.clusters import views as clusters
from pse_reporting.web.insights.factors import views as factors
from pse_reporting.web.insights.missing_terms import views as other
from pse_reporting.web.insights.questions import views as answers
from pse_reporting.web.insights.trends import views as trends
from pse_reporting.web.lessons import views as lessons
from pse_reporting.web.notices import views as notices
from pse_reporting.web.receipt import views as receipt
from pse_reporting.web.redaction import views as redaction
from pse_reporting.web.report import hints
from pse_reporting.web.report import views as report
from pse_reporting.web.reviews import timeline_views
from pse_reporting.web.reviews import views as reviews
from pse_reporting.web.setup.organisation import views as setup
from pse_reporting.web.setup.people import views as people
from pse_reporting.web.setup.retention import views as retention
from pse_reporting.web.setup.rules import views as rules
from pse_reporting.web.setup.status import views as monitoring
from pse_reporting.web.shared import attachments, guards, navigation, picker, sessions, shows
from pse_reporting.web.shared.routes import route
from pse_reporting.web.sign_in import directory
from pse_reporting.web.similar_cases import views as similar
from pse_reporting.web.studies import term_pair_views
from pse_reporting.web.studies import views as studies
from pse_reporting.web.taxonomy.crosswalks import views as crosswalks
from pse_reporting.web.taxonomy.dictionary import views as dictionary
from pse_reporting.web.taxonomy.proposals import views as proposals
from pse_reporting.web.taxonomy.releases import views as releases
from pse_reporting.web.taxonomy.terms import views as terms
from pse_reporting.web.weights import views as weights

urlpatterns = [
    route("", navigation.home, shows.NO_REPORTS, name="home"),
    route("metrics", monitoring.metrics, shows.NO_REPORTS, name="metrics"),
    route("status/", monitoring.status_page, shows.NO_REPORTS, name="status"),
    route("audit/", audit.audit, shows.MANY_EVENTS, name="audit"),
    route("retention/", retention.retention, shows.NO_REPORTS, name="retention"),
    route("session/", sessions.session, shows.NO_REPORTS, name="session"),
    route("sign-in/<slug:provider_id>/", directory.leave, shows.NO_REPORTS, name="openid_connect_login"),
    route(
        "sign-in/<slug:provider_id>/callback/",
        directory.come_back,
        shows.NO_REPORTS,
        name="openid_connect_callback",
    ),
    route("account/two-step/", account.two_step, shows.NO_REPORTS, name="two-step"),
    route("people/group/", people.edit_group, shows.NO_REPORTS, name="group"),
    route("sign-in/", guards.sign_in, shows.NO_REPORTS, name="sign-in"),
    route("sign-out/", guards.sign_out, shows.NO_REPORTS, name="sign-out"),
    route("account/", account.account, shows.NO_REPORTS, name="account"),
    route("account/tokens/<int:pk>/revoke/", account.revoke, shows.NO_REPORTS, name="revoke-token"),
    route(
        "first-administrator/<str:token>/",
        people.first_administrator,
        shows.NO_REPORTS,
        name="first-administrator",
    ),
    route("report/", report.report, shows.OWN_REPORT, name="report"),
    route("report/receipt/", receipt.receipt, shows.OWN_REPORT, name="receipt"),
    route("report/receipt/lock/", receipt.receipt_lock, shows.OWN_REPORT, name="receipt-lock"),
    route("report/hints/", hints.hints, shows.OWN_REPORT, name="hints"),
    route(
        "report/receipt/files/<int:pk>/",
        receipt.receipt_attachment,
        shows.OWN_REPORT,
        name="receipt-attachment",
    ),
    route("report/find/", receipt.find, shows.OWN_REPORT, name="find-receipt"),
    route("my-reports/", receipt.my_reports, shows.OWN_REPORT, name="my-reports"),
    route("my-reports/<int:pk>/", receipt.my_report, shows.OWN_REPORT, name="my-report"),
    route("picker/", picker.picker, shows.OWN_REPORT, name="picker"),
    route("notices/", notices.notices, shows.NO_REPORTS, name="notices"),
    route("files/<int:pk>/", attachments.attachment, shows.ATTACHMENT, name="attachment"),
    route("inbox/", inbox.inbox, shows.MANY_EVENTS, name="inbox"),
    route("inbox/duties/", inbox.duties, shows.MANY_EVENTS, name="duties"),
    route("inbox/phoned-in/", inbox.phoned_in, shows.MANY_EVENTS, name="phoned-in"),
    route("inbox/<int:pk>/", inbox.triage, shows.EVENT, name="triage"),
    route("events/export/", exports.export, shows.MANY_EVENTS, name="export"),
    route("events/export/outside/", for_outside_use.outside_export, shows.MANY_EVENTS, name="outside-export"),
    route("events/<int:pk>/mentions/", mentions.correct, shows.EVENT, name="event-mentions"),
    route("reviews/<int:pk>/draft/", timeline_views.draft, shows.REVIEW, name="review-draft"),
    route("reviews/<int:pk>/draft/<int:entry>/", timeline_views.edit_step, shows.REVIEW, name="review-step"),
    route("events/", events.event_list, shows.MANY_EVENTS, name="events"),
    route("events/suggested/", suggested_tags.suggested, shows.MANY_EVENTS, name="suggested"),
    route("events/<int:pk>/", events.event_page, shows.EVENT, name="event"),
    route("events/<int:pk>/fhir/", exports.fhir, shows.EVENT, name="event-fhir"),
    route("events/<int:pk>/tags/", events.edit_tags, shows.EVENT, name="event-tags"),
    route("events/<int:pk>/similar/", similar.similar_list, shows.EVENT, name="similar"),
    route("events/<int:pk>/similar/<int:other>/", similar.vote, shows.EVENT, name="vote"),
    route("events/<int:pk>/redact/", redaction.redaction_page, shows.EVENT, name="redact"),
    route("events/<int:pk>/<slug:step>/", step_forms.event_step, shows.EVENT, name="event-step"),
    route("imports/", imports.import_list, shows.NO_REPORTS, name="imports"),
    route("imports/additions/", additions.additions, shows.NO_REPORTS, name="import-additions"),
    route("imports/<int:pk>/", imports.import_page, shows.IMPORT, name="import"),
    route("imports/<int:pk>/columns/", imports.columns, shows.IMPORT, name="import-columns"),
    route("imports/<int:pk>/values/", imports.values, shows.IMPORT, name="import-values"),
    route("imports/<int:pk>/mapping.json", imports.mapping_file, shows.IMPORT, name="import-mapping"),
    route("trends/", trends.trends, shows.MANY_EVENTS, name="trends"),
    route("factors/", factors.factor_map, shows.MANY_EVENTS, name="factors"),
    route("factors/<int:pk>/", factors.neighbourhood, shows.MANY_EVENTS, name="factor-term"),
    route("search/answer/", answers.answer, shows.MANY_EVENTS, name="answer"),
    route("actions/adopt/", answers.take_up, shows.MANY_EVENTS, name="adopt"),
    route("compare/", trends.compare, shows.MANY_EVENTS, name="compare"),
    route("bed-days/", bed_days.bed_days, shows.NO_REPORTS, name="bed-days"),
    route("clusters/", clusters.cluster_list, shows.MANY_EVENTS, name="clusters"),
    route("clusters/<int:pk>/", clusters.cluster_page, shows.CLUSTER, name="cluster"),
    route("other/", other.workbench, shows.MANY_EVENTS, name="other"),
    route("other/retag/", other.retag, shows.MANY_EVENTS, name="retag-group"),
    route("huddle/", briefings.choose_unit, shows.NO_REPORTS, name="huddles"),
    route("huddle/<int:pk>/", briefings.huddle_page, shows.HUDDLE, name="huddle"),
    route("board-pack/", briefings.board_page, shows.MANY_EVENTS, name="board-pack"),
    route("reviews/", reviews.review_list, shows.MANY_EVENTS, name="reviews"),
    route("reviews/new/", reviews.new_review, shows.MANY_EVENTS, name="new-review"),
    route("reviews/<int:pk>/", reviews.review_page, shows.REVIEW, name="review"),
    route("reviews/<int:pk>/edit/", reviews.edit_review, shows.REVIEW, name="edit-review"),
    route("reviews/<int:pk>/sign-off/", reviews.sign_off, shows.REVIEW, name="sign-off"),
    route("reviews/<int:pk>/new-action/", actions.new_action, shows.REVIEW, name="new-action"),
    route("actions/", actions.action_list, shows.MANY_EVENTS, name="actions"),
    route("actions/<int:pk>/", actions.action_page, shows.ACTION, name="action"),
    route("actions/<int:pk>/edit/", actions.edit_action, shows.ACTION, name="edit-action"),
    route("search/", similar.term_search, shows.MANY_EVENTS, name="term-search"),
    route("lessons/", lessons.lesson_list, shows.LESSONS, name="lessons"),
    route("lessons/queue/", lessons.queue, shows.MANY_EVENTS, name="lesson-queue"),
    route("lessons/new/", lessons.edit_lesson, shows.MANY_EVENTS, name="new-lesson"),
    route("lessons/<int:pk>/", lessons.lesson_page, shows.LESSON, name="lesson"),
    route("lessons/<int:pk>/edit/", lessons.edit_lesson, shows.LESSON, name="edit-lesson"),
    route("weights/", weights.weights_page, shows.NO_REPORTS, name="weights"),
    route("weights/status/", similar.weights_status, shows.NO_REPORTS, name="weights-status"),
    route("research/", studies.study_list, shows.NO_REPORTS, name="studies"),
    route("research/new/", studies.new_study, shows.MANY_EVENTS, name="new-study"),
    route("research/term-pairs/", term_pair_views.new_term_study, shows.NO_REPORTS, name="new-term-study"),
    route("research/<int:pk>/", studies.study_page, shows.STUDY, name="study"),
    route("research/<int:pk>/rate/", studies.rate, shows.STUDY, name="rate"),
    route("research/<int:pk>/consensus/", studies.consensus, shows.STUDY, name="consensus"),
    route("research/<int:pk>/results.csv", studies.results_csv, shows.STUDY, name="study-results"),
    route("research/<int:pk>/ratings.csv", studies.ratings_csv, shows.STUDY, name="study-ratings"),
    route("setup/", setup.checklist, shows.NO_REPORTS, name="checklist"),
    route(
        "setup/settings/",
        setup.edit_settings,
        shows.NO_REPORTS,
        {"form_class": setup.SettingsForm, "title": "Your organisation"},
        name="settings",
    ),
    route(
        "setup/address/",
        setup.edit_settings,
        shows.NO_REPORTS,
        {"form_class": setup.AddressForm, "title": "Reaching the server"},
        name="address",
    ),
    route("rules/", rules.triage_rules, shows.NO_REPORTS, name="rules"),
    route("rules/new/", rules.edit_rule, shows.NO_REPORTS, name="new-rule"),
    route("rules/<int:pk>/", rules.edit_rule, shows.NO_REPORTS, name="rule"),
    route("units/", setup.unit_list, shows.NO_REPORTS, name="units"),
    route("units/<int:pk>/", setup.edit_unit, shows.NO_REPORTS, name="unit"),
    route("units/sites/<int:pk>/", setup.edit_site, shows.NO_REPORTS, name="site"),
    route("people/", people.user_list, shows.NO_REPORTS, name="users"),
    route("people/new/", people.edit_user, shows.NO_REPORTS, name="new-user"),
    route("people/<int:pk>/", people.edit_user, shows.NO_REPORTS, name="user"),
    route("terms/", terms.tree, shows.NO_REPORTS, name="terms"),
    route("terms/dictionary/", dictionary.dictionary_page, shows.NO_REPORTS, name="dictionary"),
    route("propose-a-term/", proposals.propose, shows.NO_REPORTS, name="propose-term"),
    route("terms/proposals/<int:pk>/decline/", proposals.decline, shows.NO_REPORTS, name="decline-proposal"),
    route("terms/releases/", releases.releases, shows.NO_REPORTS, name="releases"),
    route("terms/releases/load/", releases.load_file, shows.NO_REPORTS, name="load-terms"),
    route("terms/releases/download/", releases.download, shows.NO_REPORTS, name="download-terms"),
    route("terms/crosswalks/", crosswalks.crosswalk_list, shows.NO_REPORTS, name="crosswalks"),
    route("terms/crosswalks/edit/", crosswalks.edit_crosswalk, shows.NO_REPORTS, name="edit-crosswalk"),
    route("terms/<int:pk>/split/", terms.split_term, shows.NO_REPORTS, name="split-term"),
    route("terms/axes/new/", terms.edit_axis, shows.NO_REPORTS, name="new-axis"),
    route("terms/axes/<int:pk>/", terms.edit_axis, shows.NO_REPORTS, name="axis"),
    route("terms/axes/<int:pk>/add/", terms.add_term, shows.NO_REPORTS, name="new-term"),
    route("terms/<int:pk>/", terms.edit_term, shows.NO_REPORTS, name="term"),
    route("terms/<int:pk>/branch/", terms.branch, shows.NO_REPORTS, name="branch"),
    route("terms/<int:pk>/retire/", terms.retire_term, shows.NO_REPORTS, name="retire-term"),
    route("terms/<int:pk>/questions/new/", rules.edit_question, shows.NO_REPORTS, name="new-question"),
    route("terms/<int:pk>/questions/<int:question>/", rules.edit_question, shows.NO_REPORTS, name="question"),
    path("api/v1/", include("pse_reporting.web.api_urls")),
]
