"""The guard that keeps the names in reports out of suggestions.

The suggester learns from reports, so its answer to a name could show what the reports say of that person.
Unless a text comes from someone who may read every report, the suggester is therefore given only its public
words: those that it knows from somewhere other than a report.
"""

from narrative import Passage, Suggester
from pse_reporting.events.sight.scope import Scope
from pse_reporting.matching.text.event_texts import EventText


def public_passage(whole: Passage, suggester: Suggester) -> Passage:
    """The passage cut down to its public words."""
    return whole.only(suggester.guard)


def may_use_every_word(scope: Scope) -> bool:
    """Someone who may read every report can learn nothing new of them from a suggestion."""
    return scope.everything


def could_be_a_probe(event: EventText) -> bool:
    """Anyone can file a report, and so choose its text. An imported one was not written to get an answer."""
    return event.batch_id is None
