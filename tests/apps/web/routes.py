"""Every route, and a row for each to show."""

import re

from django.urls import get_resolver, reverse

from pse_reporting.accounts.models import Division, SpecialistTeam, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.events.models import Reporter
from pse_reporting.exchange.imports.uploads import open_sheet, start_upload
from pse_reporting.insights.missing_terms.retagging import retag_group
from pse_reporting.insights.models import Cluster, Meeting
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.feedback.weights import current_weights, freeze_weights
from pse_reporting.matching.models import Library
from pse_reporting.matching.search.similar import ballot_for
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.investigations.proposing_steps import draft_timelines
from pse_reporting.reviews.models import DeadlineRule, DraftStep, SafetyAlert, SignedTracker
from pse_reporting.reviews.outside_reports.actions import owe_outside_report
from pse_reporting.studies.running import close_study, open_study, rate_pair
from pse_reporting.taxonomy.models import Proposal
from tests.apps.helpers import planned
from tests.apps.question_sets import follow_up

# The walk looks for these in the answers that each role gets.
SECRET = "SECRET"
REPORTERS_NAME = "Confidential Name"


def routes(resolver=None, prefix=""):
    """Yields the name of each route, with the names of its address's parameters."""
    for entry in (resolver or get_resolver()).url_patterns:
        if hasattr(entry, "url_patterns"):
            inner_prefix = f"{entry.namespace}:" if entry.namespace else prefix
            yield from routes(entry, inner_prefix)
        else:
            yield prefix + entry.name, list(entry.pattern.converters)


def address_of(name, parameters, subjects):
    return reverse(name, kwargs={parameter: subjects(name, parameter) for parameter in parameters})


def file_confidential_event(cast, file):
    """The nurse reports it, on the manager's unit and the officer's site."""
    event = file("ST13", user=cast.nurse, identity="confidential", narrative=f"{SECRET} words were said")
    Reporter.objects.update(name=REPORTERS_NAME)
    return event


def make_subjects(cast, units, file, publish, term):
    """Store a row of every kind, and return a function that gives the value of a route's parameter."""
    event = file_confidential_event(cast, file)
    similar_event = file("ST13", narrative=f"{SECRET} too")
    ballot = ballot_for(event, similar_event)
    vote = vote_on_match(voter=cast.officer, event=event, match=similar_event, agrees=True, ballot=ballot)
    freeze_weights(officer=cast.officer)
    issue_token(user=cast.nurse, name="kept")
    running_study = _running_study(cast, event)
    closed_study = _closed_study(cast, event)

    corrective_action = planned(cast, event, term)
    review = corrective_action.review
    timeline_entry = review.timeline.create(text=f"{SECRET} too")
    review_file = review.files.create(
        content_type="application/pdf", data=SECRET.encode(), added_by=cast.officer, added_on=today()
    )
    family_question = review.family_questions.create(question=f"{SECRET} too")
    draft_timelines()

    fall = term("ST13")
    question = follow_up(fall, "Why?")
    add_starter_rules(OPERATOR)
    cluster = _cluster_of([event, similar_event, file(), file()])
    retagging = retag_group(officer=cast.officer, events=[similar_event], term=term("ST14"))
    attachment = event.report.attachments.create(content_type="application/pdf", data=SECRET.encode())

    team = SpecialistTeam.objects.create(name="Pharmacy")

    outside = owe_outside_report(
        officer=cast.officer, event=event, body="MHRA", form="general", due_on=today()
    )

    outside_case = _outside_case()
    alert = SafetyAlert.objects.create(
        title="Beds", text="Beds", hazard="Words were said", added_by=cast.officer, added_on=today()
    )

    # A route shows the row of the first pattern that its name matches.
    row_by_pattern = {
        "api:meeting-detail": _meeting(units.alder),  # The walk deletes this one.
        "meeting": _meeting(units.alder),
        "outside-case": outside_case,
        "library": outside_case.library,
        "alert-flag": alert.flags.create(event=event),
        "safety-alert": alert,
        "^unit-request": _request(cast, alert=alert, unit=units.alder),
        "withdraw-unit-request": _request(cast, alert=alert, unit=units.birch),
        "api:outside": outside,
        "outside": event,
        "routing-rule": team.rules.create(name="Near misses", kinds=["near_miss"]),
        "^(api:)?team(-detail)?$": team,
        "signed-tracker": SignedTracker.objects.create(signed_by=cast.officer),
        "cluster": cluster,
        "retagging": retagging,
        "huddle|noticeboard": units.alder,
        "import": _upload(cast),
        "proposal": Proposal.objects.create(user=cast.nurse, axis=fall.axis, label="New"),
        "api:notice|open-notice": cast.nurse.notices.get(),
        "api:filter": cast.officer.saved_filters.create(name="Mine"),
        "rule": DeadlineRule.objects.first(),
        "question-set|set-question|set-group": question.question_set,
        "api:question": question,
        "new-question": fall,
        "review-file$": review_file,
        "review|new-action|^sign-off": review,
        "action": corrective_action,
        "^(receipt-|api:)?attachment$": attachment,
        "^rate$": running_study,
        "study|consensus": closed_study,
        "token": cast.nurse.tokens.get(),
        "report": event.report,
        "lesson": publish("ST13", events=[event]),
        "api:vote": vote,
        "event|similar|vote|triage|redact": event,
        "weights": current_weights(),
        "axis|new-term": fall.axis,
        "term|branch": fall,
        "unit": units.alder,
        "site": units.alder.site,
        "division": Division.objects.create(name="Surgery"),
        "user": cast.nurse,
    }
    value_by_parameter = {
        "deadline_id": outside.pk,
        "part": "answers",
        "person_pk": event.people.create(role="patient", reference=SECRET).pk,
        "match_pk": similar_event.pk,
        "reference_id": event.cross_references.create(type="claim", reference=SECRET).pk,
        "token": "wrong",
        "provider_id": "directory",
        "rest": "reports",
        "step": "note",
        "stage_pk": event.candour_stages.create(kind="letter", due_on=today(), note=SECRET).pk,
        "entry": timeline_entry.pk,
        "asked": family_question.pk,
        "question": question.pk,
        "group": question.group_id,
    }

    def value_of(route, parameter):
        if parameter == "pk":
            return _row_shown_by(route, row_by_pattern).pk
        if route == "review-step" and parameter == "entry":
            return DraftStep.objects.get().pk
        return value_by_parameter[parameter]

    return value_of


def _row_shown_by(route, row_by_pattern):
    for pattern, row in row_by_pattern.items():
        if re.search(pattern, route):
            return row
    raise LookupError(f"No row is stored for the route {route}.")


def _outside_case():
    library = Library.objects.create(name="Lakeside", edition=1, loaded_on=today(), case_count=1)
    return library.cases.create(added_in=1, reference="1", what_happened="A fall", what_helped="Low beds")


def _request(cast, alert, unit):
    return alert.requests.create(unit=unit, sent_by=cast.officer, sent_on=today(), due_on=today())


def _meeting(unit):
    return Meeting.objects.create(
        name="Safety committee",
        meets_on=today(),
        since=today(),
        until=today(),
        unit_ids=[unit.pk],
        is_limited=True,
    )


def _running_study(cast, event):
    return open_study(officer=cast.officer, title="A", queries=[event], methods=["vs"], raters=[cast.manager])


def _closed_study(cast, event):
    study = _running_study(cast, event)
    rate_pair(rater=study.raters.get(), pair=study.pairs.get(), value=3)
    close_study(officer=cast.officer, study=study, confirmed=True)
    return study


def _cluster_of(events):
    cluster = Cluster.objects.create(found_on=today(), growing_on=today())
    for event in events:
        cluster.members.create(event=event, role="new")
    return cluster


def _upload(cast):
    log = f"id,narrative\n1,{SECRET}\n".encode()
    return start_upload(user=cast.officer, name="log.csv", data=log, sheet=open_sheet(log))
