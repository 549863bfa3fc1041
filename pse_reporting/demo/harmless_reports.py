"""Filing a recent anonymous report from Alder ward that says nobody was harmed."""

import uuid
from collections.abc import Sequence

from pse_reporting.accounts.models import Unit
from pse_reporting.demo import sources
from pse_reporting.events.filing import file_report
from pse_reporting.events.models import Affected, Harm, Identity, Kind, Report
from pse_reporting.taxonomy.models import Term


def file_as_no_harm(narrative: str, *, days_ago: int, terms: Sequence[Term] = ()) -> None:
    day = sources.days_ago(days_ago)
    report = Report(
        narrative=narrative,
        harm=Harm.NONE,
        kind=Kind.INCIDENT,
        affected=Affected.PATIENT,
        unit=Unit.objects.get(name="Alder ward"),
        occurred_on=day,
        filed_on=day,
        identity=Identity.ANONYMOUS,
    )
    file_report(user=None, key=uuid.uuid4(), report=report, terms=list(terms))
