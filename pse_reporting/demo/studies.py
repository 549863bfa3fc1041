"""The demo's studies, with simulated ratings."""

import random

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.studies.running import close_study, open_study, rate_pair


def _run_studies(users: dict[str, User], chance: random.Random) -> None:
    """One review to rate, and a closed one whose simulated raters follow shared tags, with slips."""
    officer, raters = users["officer"], [users[name] for name in ("officer", "manager", "nurse")]
    methods = ["usual", "narrative", "vs", "nto", "ic"]
    fall, specimen = (
        Event.objects.filter(annotations__term__code=code).latest("pk") for code in ("ST14", "ST41")
    )
    done = open_study(
        officer=officer,
        title="Specimens (simulated ratings)",
        queries=[specimen],
        methods=methods,
        raters=raters,
    )
    for rater in done.raters.all():
        for pair in done.pairs.all():
            value = 1 + 3 * pair.axis_scores["Safety target"] + chance.gauss(0, 0.5)
            rate_pair(rater=rater, pair=pair, value=min(4, max(1, round(value))))
    close_study(officer=officer, study=done, confirmed=True)
    open_study(officer=officer, title="Falls", queries=[fall], methods=methods, raters=raters)
