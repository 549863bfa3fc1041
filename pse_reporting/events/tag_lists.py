"""An event's tags, picked out or grouped for each place that uses them."""

from itertools import groupby
from operator import attrgetter

from ontology import AxisKind
from pse_reporting.events.models import Event, Source
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Axis, Term


def tags_by_axis(event: Event) -> dict[Axis, list[Term]]:
    tags = sorted(_tags(event, catalogue()), key=attrgetter("axis_id"))
    return {axis: list(on_axis) for axis, on_axis in groupby(tags, attrgetter("axis"))}


def tags_as_filed(event: Event) -> list[Term]:
    """Those of the reporter or the import, even if a reviewer has since taken them off."""
    terms = catalogue().terms
    first_sources = (Source.REPORTER, Source.IMPORT)
    return [terms[tag.term_id] for tag in event.annotations.all() if tag.source in first_sources]


def tags_to_triage(event: Event) -> list[Term]:
    """All but those on the axes that follow from the unit."""
    return [term for term in _tags(event, catalogue()) if term.axis.kind != AxisKind.UNIT]


def tags_for_a_lesson(event: Event) -> list[Term]:
    """What a lesson about the event starts with. The unit's terms would say where it happened."""
    terms = catalogue()
    axes = terms.reporter_axes()
    current = [terms.current(term_id) for term_id in event.term_ids()]
    return [term for term in current if term.axis in axes and not term.retired]


def terms_covering(event: Event, terms: Catalogue) -> set[Term]:
    """The event's tags, and every term above them."""
    covering: set[Term] = set()
    for term in _tags(event, terms):
        covering.update(terms.ancestors(term))
    return covering


def _tags(event: Event, terms: Catalogue) -> list[Term]:
    return [terms.terms[term_id] for term_id in event.term_ids()]
