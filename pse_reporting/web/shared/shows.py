"""What a route can show. Each route declares one of these, and the audit of views follows from it."""

from dataclasses import dataclass

from django.db.models import Model

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Event, Lesson
from pse_reporting.exchange.models import Upload
from pse_reporting.insights.models import Cluster
from pse_reporting.reviews.models import Action, Review, SafetyAlert
from pse_reporting.studies.models import Study


@dataclass(frozen=True)
class Shows:
    is_audited: bool = True
    # The audit entry names the row of this model whose id is the route's `pk`. Without a model, it names
    # the page and keeps its filters and search words.
    subject: type[Model] | None = None
    # Staff without a role get only published words from the same address, and are not logged.
    only_to_readers: bool = False
    # Even counting the visits would date an anonymous report.
    leaves_no_trace: bool = False


# Settings, terms, people, published words, and figures that no filter can narrow to one patient.
NO_REPORTS = Shows(is_audited=False)
# What a reporter uses to file a report or to follow it.
OWN_REPORT = Shows(is_audited=False, leaves_no_trace=True)
# `open_attachment` writes the entry, since it depends on whose file it is.
ATTACHMENT = Shows(is_audited=False)

# Lists, searches, charts and exports of events, or of what was written about them.
MANY_EVENTS = Shows()
LESSONS = Shows(only_to_readers=True)
NOTICES = Shows(only_to_readers=True)

EVENT = Shows(subject=Event)
REVIEW = Shows(subject=Review)
ACTION = Shows(subject=Action)
SAFETY_ALERT = Shows(subject=SafetyAlert)
CLUSTER = Shows(subject=Cluster)
STUDY = Shows(subject=Study)
IMPORT = Shows(subject=Upload)
LESSON = Shows(subject=Lesson, only_to_readers=True)
HUDDLE = Shows(subject=Unit, only_to_readers=True)
