"""Finding the reports that name a product."""

import re

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from pse_reporting.events.id_sets import among, fetch_ids
from pse_reporting.events.models import Event, Report
from pse_reporting.events.visibility import is_among
from pse_reporting.events.words.index import events_with
from pse_reporting.events.words.searched_text import SEARCHED_FIELDS


def ids_naming(name: str, events: QuerySet[Event]) -> set[int]:
    """As whole words and in order, or "Ace" would find every "place".

    A linked report counts for the event that it is linked to.
    """
    words = re.findall(r"\w+", name)
    if not words:
        return set()
    phrase = r"\W*".join(map(re.escape, words))
    whole = re.compile(rf"(?<!\w){phrase}s?(?!\w)", re.IGNORECASE)
    reports = Report.objects.filter(among(fetch_ids(events_with(words)), "event"), is_among(events))
    rows = reports.values_list(Coalesce("event__duplicate_of", "event"), *SEARCHED_FIELDS)
    return {event_id for event_id, *texts in rows.iterator() if any(map(whole.search, texts))}
