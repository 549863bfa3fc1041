"""A fictional hospital, built through the product's own actions from model-written reports."""

import random
from collections.abc import Callable

from django.db import transaction

from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.demo import (
    duties,
    elsewhere,
    insights,
    meetings,
    outside_reports,
    own_questions,
    own_record,
    people,
    reports,
    responses,
    reviews,
    routes,
    studies,
    timelines,
    triage,
    voices,
    votes,
    waiting_work,
)
from pse_reporting.demo.sources import read_file
from pse_reporting.exchange.lists.units import import_units
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.reviews.daily_round import chase_and_judge

# It is told what share of the work is done, from 0 to 1, and what comes next.
Tell = Callable[[float, str], None]


@transaction.atomic
def build_demo(tell: Tell = lambda share, words: None) -> None:
    """The steps share one seeded source of chance, so a change in their order changes the whole demo."""
    chance = random.Random(0)
    tell(0, "Filing three years of reports")
    _set_up_hospital()
    cast = people.create_people()
    events_by_lesson = reports.file_past_reports(cast, chance)

    tell(0.2, "Publishing the lessons")
    reports.publish_lessons(cast.officer, events_by_lesson)
    reports.file_two_reports_of_one_fall()
    triage.handle_recent_events(cast)
    routes.file_a_wrong_side_block()
    own_questions.file_a_pump_failure()

    tell(0.3, "Learning to suggest terms")
    finish_readings()

    tell(0.6, "Holding the reviews")
    reviews.hold_past_reviews(cast)
    triage.question_an_anonymous_reporter(cast.officer)
    routes.set_up_routes()
    duties.meet_past_duties(cast.officer)
    chase_and_judge()

    tell(0.7, "Voting on similar cases")
    votes.vote_on_similar_events(cast, chance)
    studies.run_expert_reviews(cast, chance)
    timelines.start_review_of_a_fracture(cast.officer)
    waiting_work.leave_an_import_waiting(cast.officer)
    waiting_work.leave_a_proposal_waiting(cast.nurse)
    studies.run_term_pair_studies(cast, chance)

    tell(0.85, "Following the events up")
    responses.respond_to_events(cast)
    own_record.fill_in_the_record(cast)
    outside_reports.report_to_outside_bodies(cast.officer)
    duties.track_serious_events(cast)
    voices.hear_other_voices(cast)
    own_questions.run_a_labelling_project(cast.officer)
    elsewhere.learn_from_elsewhere(cast)

    tell(0.95, "Looking for patterns")
    insights.add_bed_days(chance)
    insights.run_the_workers_analyses()
    meetings.hold_a_meeting(cast.officer)


def _set_up_hospital() -> None:
    installation = Installation(
        pk=1,
        name="Riverside Hospitals",
        time_zone="Europe/London",
        urgent_contact="the site coordinator on extension 4000",
        offers_research=True,
    )
    Installation.objects.all().delete()
    save_setting(administrator=OPERATOR, row=installation)
    import_units(administrator=OPERATOR, data=read_file("units.csv"))
