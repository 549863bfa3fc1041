"""Every route, as every role."""

import re

import pytest
from django.urls import get_resolver, reverse

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.events.models import Reporter
from pse_reporting.exchange.imports.uploads import open_sheet, start_upload
from pse_reporting.insights.missing_terms.retagging import retag_group
from pse_reporting.insights.models import Cluster
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.feedback.weights import current_weights, freeze_weights
from pse_reporting.matching.search.similar import ballot_for
from pse_reporting.reviews.duties.deadlines import add_starter_rules
from pse_reporting.reviews.investigations.timeline_drafts import draft_timelines
from pse_reporting.reviews.models import DeadlineRule, DraftStep
from pse_reporting.studies.running import close_study, open_study, rate_pair
from pse_reporting.taxonomy.models import Proposal
from tests.apps.conftest import planned

ANYONE = {"visitor", "nurse", "manager", "officer", "south_officer", "admin"}
STAFF = ANYONE - {"visitor"}
READERS = {"manager", "officer", "south_officer"}
OFFICERS = {"officer", "south_officer"}
ALDER = {"manager", "officer"}
ADMIN = {"admin"}

# Who gets past the guard of each route, by method. A route that is missing here fails the test.
RULES = {
    "home session sign-in report receipt receipt-lock find-receipt": {"GET": ANYONE},
    "sign-out picker hints api:suggestions": {"POST": ANYONE},
    "first-administrator api:not-found": {"GET": set(), "POST": set()},
    "studies account my-reports lessons lesson": {"GET": STAFF},
    "my-report api:report-detail": {"GET": {"nurse"}},
    "revoke-token": {"POST": {"nurse"}},
    "events term-search weights-status api:event-list api:similar": {"GET": READERS},
    "event similar api:event-detail api:event-similar": {"GET": ALDER},
    "vote": {"POST": ALDER},
    "event-tags triage event-step review edit-review new-action edit-action": {"GET": ALDER, "POST": ALDER},
    "inbox duties export reviews new-review api:inbox-list api:duty-list": {"GET": READERS},
    "phoned-in lesson-queue api:lesson-queue": {"GET": OFFICERS},
    "notices actions api:notice-list api:action-list": {"GET": STAFF},
    "action attachment api:attachment": {"GET": {*ALDER, "nurse"}},
    "api:action-detail": {"GET": {*ALDER, "nurse"}, "PATCH": {*ALDER, "nurse"}},
    "receipt-attachment": {"GET": set()},
    "rules new-rule rule new-question question api:rule-list": {"GET": ADMIN, "POST": ADMIN},
    "api:rule-detail": {"GET": ADMIN, "PATCH": ADMIN},
    "api:question-list": {"GET": ANYONE, "POST": ADMIN},
    "api:question-detail": {"GET": ANYONE, "PATCH": ADMIN},
    "api:receipt-messages api:receipt-attachments": {"POST": ANYONE},
    "api:report-messages api:notice-read": {"POST": {"nurse"}},
    "api:filter-list api:review-list": {"GET": READERS, "POST": READERS},
    "api:filter-detail": {"DELETE": {"officer"}},
    "api:review-detail": {"GET": ALDER, "PATCH": ALDER},
    "api:event-work api:review-history": {"GET": ALDER},
    "api:action-effect api:action-history": {"GET": ALDER},
    "api:event-terms api:event-messages api:event-notes api:event-deadlines": {"POST": ALDER},
    "api:event-attachments api:review-timeline api:review-actions": {"POST": ALDER},
    "api:review-remove-entry": {"DELETE": ALDER},
    "api:event-duplicates": {"GET": {"officer"}},
    "api:event-link api:event-set-aside api:event-exclusions api:event-acknowledge": {"POST": {"officer"}},
    "api:review-sign-off api:review-reopen api:event-accept-grade": {"POST": {"officer"}},
    "edit-lesson sign-off redact": {"GET": {"officer"}, "POST": {"officer"}},
    "rate": {"GET": {"manager"}, "POST": {"manager"}},
    "study consensus": {"GET": {"officer"}, "POST": {"officer"}},
    "study-results study-ratings api:event-suggestions": {"GET": {"officer"}},
    "new-lesson weights suggested new-study": {"GET": OFFICERS, "POST": OFFICERS},
    "checklist settings address units unit site users new-user user": {"GET": ADMIN, "POST": ADMIN},
    "dictionary terms new-axis axis new-term term branch retire-term": {"GET": ADMIN, "POST": ADMIN},
    "releases load-terms download-terms crosswalks edit-crosswalk split-term": {"GET": ADMIN, "POST": ADMIN},
    "decline-proposal": {"GET": ADMIN},
    "propose-term": {"GET": STAFF, "POST": STAFF},
    "new-term-study": {"GET": OFFICERS, "POST": OFFICERS},
    "imports": {"GET": {*OFFICERS, *ADMIN}, "POST": {*OFFICERS, *ADMIN}},
    "import-additions": {"GET": ADMIN, "POST": ADMIN},
    "import import-columns import-values import-mapping": {"GET": {"officer"}},
    "event-fhir api:event-fhir": {"GET": ALDER},
    "trends compare api:trends api:explanation": {"GET": READERS},
    "clusters other retag-group board-pack api:cluster-list api:other-groups api:board-pack": {
        "GET": OFFICERS
    },
    "cluster api:cluster-detail": {"GET": {"officer"}},
    "api:cluster-watch api:cluster-dismiss api:cluster-review": {"POST": {"officer"}},
    "api:retagging-list": {"GET": OFFICERS, "POST": OFFICERS},
    "api:retagging-detail": {"DELETE": {"officer"}},
    "bed-days api:bed-days-list": {"GET": {*OFFICERS, *ADMIN}, "POST": {*OFFICERS, *ADMIN}},
    "huddles huddle api:noticeboard": {"GET": STAFF},
    "metrics openid_connect_login openid_connect_callback": {"GET": set()},
    "status retention group": {"GET": ADMIN, "POST": ADMIN},
    "audit": {"GET": {*OFFICERS, *ADMIN}},
    "two-step": {"GET": STAFF},
    "outside-export": {"GET": OFFICERS, "POST": OFFICERS},
    "event-mentions": {"POST": {"officer"}},
    "review-draft review-step api:review-draft api:event-mentions": {"GET": ALDER, "POST": ALDER},
    "factors factor-term answer api:edges api:answer": {"GET": READERS},
    "adopt": {"POST": READERS},
    "api:event-recommendations api:review-recommendations": {"GET": ALDER},
    "api:huddle": {"GET": ALDER},
    "api:schema api:unit-list": {"GET": ANYONE},
    "api:receipt-list api:receipt-votes": {"POST": ANYONE},
    "api:report-list": {"GET": STAFF, "POST": ANYONE},
    "api:lesson-list": {"GET": STAFF, "POST": OFFICERS},
    "api:lesson-detail": {"GET": STAFF, "PUT": OFFICERS},
    "api:term-list": {"GET": ANYONE, "POST": ADMIN},
    "api:term-detail": {"GET": ANYONE, "PATCH": ADMIN},
    "api:term-retire api:term-restore": {"POST": ADMIN},
    "api:vote-list": {"GET": READERS, "POST": READERS},
    "api:vote-detail": {"DELETE": {"officer"}},
    "api:weights-list api:weights-current": {"GET": OFFICERS},
    "api:weights-freeze api:weights-resume api:weights-reset api:weights-roll-back": {"POST": OFFICERS},
}
EXPECTED = {name: rule for names, rule in RULES.items() for name in names.split()}


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        if hasattr(entry, "url_patterns"):
            yield from routes(entry, f"{entry.namespace}:" if entry.namespace else prefix)
        else:
            yield prefix + entry.name, list(entry.pattern.converters)


@pytest.fixture
def subjects(cast, units, file, publish, term):
    event = file("ST13", user=cast.nurse, identity="confidential", narrative="SECRET words were said")
    other = file("ST13", narrative="SECRET too")
    vote = vote_on_match(
        voter=cast.officer, event=event, match=other, agrees=True, ballot=ballot_for(event, other)
    )
    issue_token(user=cast.nurse, name="kept")
    freeze_weights(officer=cast.officer)
    open_one, closed = (
        open_study(officer=cast.officer, title="A", queries=[event], methods=["vs"], raters=[cast.manager])
        for _ in range(2)
    )
    rate_pair(rater=closed.raters.get(), pair=closed.pairs.get(), value=3)
    close_study(officer=cast.officer, study=closed, confirmed=True)
    Reporter.objects.update(name="Confidential Name")
    action = planned(cast, event, term)
    entry = action.review.timeline.create(text="SECRET too")
    draft_timelines()
    question = term("ST13").questions.create(text="Why?")
    add_starter_rules(OPERATOR)
    log = b"id,narrative\n1,SECRET\n"
    cluster = Cluster.objects.create(found_on=today(), growing_on=today())
    for member in (event, other, file(), file()):
        cluster.members.create(event=member, role="new")
    by_word = {
        "cluster": cluster,
        "retagging": retag_group(officer=cast.officer, events=[other], term=term("ST14")),
        "huddle|noticeboard": units.alder,
        "import": start_upload(user=cast.officer, name="log.csv", data=log, sheet=open_sheet(log)),
        "proposal": Proposal.objects.create(user=cast.nurse, axis=term("ST13").axis, label="New"),
        "api:notice": cast.nurse.notices.get(),
        "api:filter": cast.officer.saved_filters.create(name="Mine"),
        "rule": DeadlineRule.objects.first(),
        "api:question": question,
        "question": term("ST13"),
        "review|new-action|^sign-off": action.review,
        "action": action,
        "^(receipt-|api:)?attachment$": event.report.attachments.create(
            content_type="application/pdf", data=b"SECRET"
        ),
        "^rate$": open_one,
        "study|consensus": closed,
        "token": cast.nurse.tokens.get(),
        "report": event.report,
        "lesson": publish("ST13", events=[event]),
        "api:vote": vote,
        "event|similar|vote|triage|redact": event,
        "weights": current_weights(),
        "axis|new-term": term("ST13").axis,
        "term|branch": term("ST13"),
        "unit": units.alder,
        "site": units.alder.site,
        "user": cast.nurse,
    }

    def value(route, parameter):
        if parameter == "pk":
            return next(row.pk for word, row in by_word.items() if re.search(word, route))
        if (route, parameter) == ("review-step", "entry"):
            return DraftStep.objects.get().pk
        return {
            "other": other.pk,
            "token": "wrong",
            "provider_id": "directory",
            "rest": "reports",
            "step": "note",
            "entry": entry.pk,
            "question": question.pk,
        }[parameter]

    return value


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_route_admits_only_its_roles(role, cast, subjects, browser, api, term):
    user = getattr(cast, role, None)
    assert {name for name, _ in routes()} == set(EXPECTED)
    for name, parameters in routes():
        url = reverse(name, kwargs={parameter: subjects(name, parameter) for parameter in parameters})
        for method, admitted in EXPECTED[name].items():
            client = api(user) if name.startswith("api:") else browser(user)
            response = client.generic(method, url + "?name=terms")
            refused = response.status_code in (401, 403, 404) or "sign-in" in response.get("Location", "")
            assert response.status_code < 500
            assert refused == (role not in admitted), f"{method} {name}: {response.status_code}"
            body = response.getvalue()
            if role not in {*ALDER, "nurse"}:
                assert b"SECRET" not in body, name
            if role != "officer":
                assert b"Confidential Name" not in body, name
