"""Every route, and a row for each to show."""

import re

from django.urls import get_resolver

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
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.investigations.timeline_drafts import draft_timelines
from pse_reporting.reviews.models import DeadlineRule, DraftStep
from pse_reporting.studies.running import close_study, open_study, rate_pair
from pse_reporting.taxonomy.models import Proposal
from tests.apps.helpers import planned


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        if hasattr(entry, "url_patterns"):
            yield from routes(entry, f"{entry.namespace}:" if entry.namespace else prefix)
        else:
            yield prefix + entry.name, list(entry.pattern.converters)


def make_subjects(cast, units, file, publish, term):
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
