"""Whether words are negated, historical or hypothetical.

As in ConText (Harkema and others, 2009), a cue reaches along its sentence until something stops it.
A form's answer reaches its question, and a heading reaches its list.
"""

from narrative.assertions.kinds import Assertion
from narrative.assertions.scopes import Assertions

__all__ = ["Assertion", "Assertions"]
