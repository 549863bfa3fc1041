"""How soon an event needs looking at. Words can draw attention to one, but never grade it."""

from ontology.text import words
from pse_reporting.accounts.models import Installation
from pse_reporting.events.harm import harm_to_act_on
from pse_reporting.events.models import Event, Harm

_BY_HARM: dict[str, int] = {Harm.DEATH: 7, Harm.SEVERE: 6, Harm.MODERATE: 5, Harm.MILD: 2, Harm.NONE: 1}
_FLAGGED, _UNGRADED = 4, 3


def worrying_words(text: str) -> list[str]:
    """Each listed word or phrase also matches at the start of a longer word: "fractur" finds "fractured"."""
    spaced = " " + " ".join(words(text))
    found = []
    for listed in Installation.current().attention_words:
        if (start := spaced.find(wanted := " " + " ".join(words(listed)))) >= 0 and wanted.strip():
            found.append((wanted + spaced[start + len(wanted) :].partition(" ")[0]).strip())
    return found


def priority(event: Event) -> int:
    by_harm = _BY_HARM.get(harm_to_act_on(event), _UNGRADED)
    is_flagged = event.flagged_words or event.awaits_officer
    return max(by_harm, _FLAGGED if is_flagged else 0)
