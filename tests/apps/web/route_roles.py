"""Which of the cast may use each route."""

ANYONE = {"visitor", "nurse", "manager", "officer", "south_officer", "admin"}
STAFF = ANYONE - {"visitor"}
READERS = {"manager", "officer", "south_officer"}
OFFICERS = {"officer", "south_officer"}
# The walk's event is on Alder, so these are the reviewers who may see it.
ALDER = {"manager", "officer"}
ADMIN = {"admin"}

# Who gets past the guard of each route, by method. A key lists routes that have the same rule.
RULES = {
    "home session sign-in report receipt receipt-lock find-receipt": {"GET": ANYONE},
    "sign-out picker hints api:suggestions": {"POST": ANYONE},
    "first-administrator api:not-found": {"GET": set(), "POST": set()},
    "studies account my-reports lessons lesson": {"GET": STAFF},
    "my-report api:report-detail": {"GET": {"nurse"}},
    "revoke-token": {"POST": {"nurse"}},
    "events term-search weights-status api:event-list api:similar": {"GET": READERS},
    "event similar api:event-detail api:event-similar": {"GET": ALDER},
    "event-new-person event-person": {"GET": ALDER, "POST": ALDER},
    "event-remove-person": {"GET": {"officer"}, "POST": {"officer"}},
    "patients-events api:patients-events": {"GET": {"officer"}},
    "api:event-people": {"GET": ALDER, "POST": ALDER},
    "api:event-person": {"PATCH": ALDER},
    "api:event-remove-person": {"POST": {"officer"}},
    "vote": {"POST": ALDER},
    "event-tags triage event-step review edit-review new-action edit-action": {"GET": ALDER, "POST": ALDER},
    "inbox duties export reviews new-review api:inbox-list api:duty-list": {"GET": READERS},
    "public-report": {"GET": ANYONE},
    "api:public-reports": {"POST": ANYONE},
    "answers-owed api:answer-owed-list": {"GET": OFFICERS},
    "api:event-contact api:event-pass-on": {"POST": {"officer"}},
    "api:event-thanks api:event-not-good-care": {"POST": ALDER},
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
    "aim-action": {"POST": ALDER},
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
    "starter-terms": {"GET": ADMIN, "POST": ADMIN},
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
    "harm-levels risk-matrix": {"GET": ADMIN, "POST": ADMIN},
    "api:harm-levels api:risk-matrix": {"GET": STAFF, "PUT": ADMIN},
    "api:event-origin": {"PUT": {"officer"}},
    "api:event-references": {"GET": ALDER, "POST": ALDER},
    "api:event-reference": {"DELETE": ALDER},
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

# Who may take each step on an event. The steps share one route, but each has a guard of its own.
ROLES_BY_EVENT_STEP = {
    "grade": ALDER,
    "status": ALDER,
    "message": ALDER,
    "note": ALDER,
    "attach": ALDER,
    "deadline": ALDER,
    "references": ALDER,
    "origin": {"officer"},
    "correct": {"officer"},
    "set-aside": {"officer"},
    "link": {"officer"},
    "exclude": {"officer"},
    "acknowledge": {"officer"},
    "accept-grade": {"officer"},
    "hold": {"officer"},
    "thanks": ALDER,
    "not-good-care": ALDER,
    "answer": {"officer"},
    "pass-on": {"officer"},
}


def _rule_by_route():
    rules = {}
    for names, rule in RULES.items():
        for name in names.split():
            rules[name] = rule
    return rules


EXPECTED = _rule_by_route()
