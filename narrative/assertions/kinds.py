"""What a text can say of something."""

from enum import StrEnum


class Assertion(StrEnum):
    """What a text says of something: that it is so, is not so, was so in the past, or might have been.

    A relative's condition is part of the patient's history.
    """

    AFFIRMED = "affirmed"
    NEGATED = "negated"
    HISTORICAL = "historical"
    HYPOTHETICAL = "hypothetical"
