"""A fictional hospital, built through the product's own actions from model-written reports."""

import random
from collections import defaultdict

from django.db import transaction

from pse_reporting.accounts.models import Installation, Unit
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.demo.insights import show_insights
from pse_reporting.demo.people import _create_people
from pse_reporting.demo.reports import _DATA, _day, _file, _file_a_duplicate, _rows, _terms
from pse_reporting.demo.reviews import tell_stories
from pse_reporting.demo.studies import _run_studies
from pse_reporting.demo.timelines import show_reading
from pse_reporting.demo.triage import show_handling
from pse_reporting.demo.votes import _vote
from pse_reporting.demo.waiting_work import show_exchange
from pse_reporting.events.models import Lesson
from pse_reporting.exchange.lists.units import import_units
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.privacy.identifier_check import flagged_in, words_of
from pse_reporting.privacy.lessons import save_lesson
from pse_reporting.reviews.daily_round import chase_and_judge


@transaction.atomic
def build_demo() -> None:
    installation = Installation(
        pk=1,
        name="Riverside Hospitals",
        time_zone="Europe/London",
        urgent_contact="the site coordinator on extension 4000",
    )
    Installation.objects.all().delete()
    save_setting(administrator=OPERATOR, row=installation)
    import_units(administrator=OPERATOR, data=(_DATA / "units.csv").read_bytes())
    units = {unit.name: unit for unit in Unit.objects.all()}
    users = _create_people(units)
    chance = random.Random(0)
    covered = defaultdict(list)
    for row in sorted(_rows("reports"), key=lambda row: -int(row["days_ago"])):
        covered[row["lesson"]].append(_file(row, units[row["unit"]], users, chance))
    for row in sorted(_rows("lessons"), key=lambda row: -int(row["days_ago"])):
        lesson = Lesson(
            title=row["title"],
            what_happened=row["what_happened"],
            what_helped=row["what_helped"],
            links=[{"title": row["link_title"], "url": f"https://policies.example.org/{row['key']}"}],
            published_on=_day(row),
        )
        save_lesson(
            officer=users["officer"],
            lesson=lesson,
            terms=_terms(row),
            events=covered[row["key"]],
            publish=True,
            approved=words_of(flagged_in(lesson)),  # they are fictional
        )
    _file_a_duplicate(units)
    show_handling(users)
    finish_readings()
    tell_stories(users)
    chase_and_judge()
    _vote([users["officer"], users["manager"]], chance)
    _run_studies(users, chance)
    show_reading(users["officer"])
    show_exchange(users, chance)
    show_insights(chance)
