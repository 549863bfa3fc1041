"""Steps that the tests of studies share."""

from pse_reporting.accounts.models import Installation
from pse_reporting.studies.models import Study
from pse_reporting.studies.running import rate_pair


def turn_research_on():
    Installation.objects.update_or_create(pk=1, defaults={"offers_research": True})


def start_falls_study(cast, units, file, browser):
    """An expert review of one fall by two raters, with two further falls that they must not be shown."""
    query = file("ST13", narrative="The query text", user=cast.manager, patient_reference="MRN-77")
    for code in ["ST13"] * 4 + ["ST14", "ST15"] * 7 + ["ST19"] * 8:
        file(code, user=cast.manager)
    file("ST13", officers_only=True, narrative="Kept back")
    file("ST13", unit=units.larch, narrative="Other site")
    fields = {
        "title": "Falls",
        "queries": query.reference.lower(),
        "methods": ["vs", "ic"],
        "raters": "Nurse, admin",
    }
    turn_research_on()
    browser(cast.officer).post("/research/new/", fields)
    return Study.objects.get()


def rate_by_tag(study, term):
    """Every rater finds the falls from bed highly relevant, and all else irrelevant."""
    for rater in study.raters.all():
        for pair in study.pairs.all():
            is_fall_from_bed = term("ST13").pk in pair.match.term_ids()
            rate_pair(rater=rater, pair=pair, value=4 if is_fall_from_bed else 1)
