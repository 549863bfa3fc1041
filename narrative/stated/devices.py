"""A device's maker, model, serial number and lot, where the report labels them."""

import re
from collections.abc import Iterator

from narrative.expressions import one_word_of
from narrative.stated.plain_statements import Fact, PlainStatements

_NUMBER_WORD = r"(?:[ ](?:number|num|no)\b\.?)?"
_IS = r"(?:[ ]?[:=\#]+[ ]?|[ ](?:is|was)[ ]|[ ])"
# It has a digit and is no date, time or amount.
_CODE = r"(?=[A-Z/-]*\d)(?!\d+/\d+/)[A-Z0-9]+(?:[/.-][A-Z0-9]+)*\b(?!:\d)"
_AT_LEAST_THREE = r"(?=[A-Z0-9/.-]{2}[A-Z0-9/-])"
_NEXT_LABEL = one_word_of("model serial lot batch make manufacturer sn s/n ref asset")
_NO_NAME = one_word_of("unknown unsure not none nil n/a na tbc the")
_NAME_WORD = rf"(?!(?:{_NEXT_LABEL}|{_NO_NAME})\b)(?-i:[A-Z0-9])[\w&+-]*"
_NAME = rf"{_NAME_WORD}(?:\.?[ ]{_NAME_WORD}){{0,3}}"
# A decision is "made by" someone too.
_DEVICE = one_word_of(
    "pump driver device monitor machine ventilator hoist bed mattress set catheter cannula syringe "
    "defibrillator meter implant stapler equipment"
)


def _labelled(expression: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w/]){expression}", re.IGNORECASE)


_PATTERNS = [
    ("device.maker", _labelled(rf"(?:make|maker|manufacturer|brand)[ ]?[:=][ ]?({_NAME})")),
    ("device.maker", _labelled(rf"manufacturer[ ](?:is|was)[ ]({_NAME})")),
    ("device.maker", _labelled(rf"(?:manufactured|{_DEVICE},?[ ](?:is[ ]|was[ ])?made)[ ]by[ ]({_NAME})")),
    ("device.model", _labelled(rf"model{_NUMBER_WORD}[ ]?[:=][ ]?({_NAME})")),
    ("device.model", _labelled(rf"model{_NUMBER_WORD}(?:[ ]is|[ ]was)?[ ]\#?({_CODE})")),
    ("device.serial", _labelled(rf"(?:serial{_NUMBER_WORD}|s/n|sn){_IS}{_AT_LEAST_THREE}({_CODE})")),
    ("device.lot", _labelled(rf"(?<!\ba[ ])(?:lot|batch){_NUMBER_WORD}{_IS}{_AT_LEAST_THREE}({_CODE})")),
]


def device_facts(statements: PlainStatements) -> Iterator[Fact]:
    """Take a report's statements, and yield each labelled detail of a device, as it was typed."""
    for name, pattern in _PATTERNS:
        for match in statements.find(pattern):
            yield name, match[1]
