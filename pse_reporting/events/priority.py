"""How soon an event needs looking at. Words can draw attention to one, but never grade it."""

from narrative.safeguarding import safeguarding_words
from ontology.text import words
from pse_reporting.accounts.models import Installation
from pse_reporting.events.good_care import tells_of_harm
from pse_reporting.events.harm import harm_to_act_on
from pse_reporting.events.models import Event, Harm

_BY_HARM: dict[str, int] = {Harm.DEATH: 7, Harm.SEVERE: 6, Harm.MODERATE: 5, Harm.MILD: 2, Harm.NONE: 1}
# These two come below serious harm, and above mild harm.
_FLAGGED = 4
_UNGRADED = 3
_GOOD_CARE = 0


def worrying_words(text: str) -> list[str]:
    """Each listed word or phrase also matches at the start of a longer word: "fractur" finds "fractured".

    Words that suggest abuse or neglect come first, and count whatever is listed.
    """
    # With a space before each word, a phrase can match only where a word begins.
    spaced_text = " " + " ".join(words(text))
    found = safeguarding_words(text)
    for listed in Installation.current().attention_words:
        phrase = " ".join(words(listed))
        _, match, following = spaced_text.partition(f" {phrase}")
        if phrase and match:
            rest_of_the_word = following.partition(" ")[0]
            found.append(phrase + rest_of_the_word)
    return list(dict.fromkeys(found))


def priority(event: Event) -> int:
    """The inbox lists the highest first."""
    by_harm = _BY_HARM.get(harm_to_act_on(event), _UNGRADED)
    if event.is_good_care and not tells_of_harm(event):
        by_harm = _GOOD_CARE
    if event.flagged_words or event.awaits_officer or event.safeguarding_concern or event.marked_term_id:
        return max(by_harm, _FLAGGED)
    return by_harm
