"""Whether a fall was seen, and where the patient fell from."""

from collections.abc import Iterator

from narrative.assertions.cues import NOT, phrases
from narrative.expressions import one_of, one_word_of
from narrative.sentences import Span
from narrative.stated.plain_statements import Fact, PlainStatements

_FELL = one_word_of("fall fell fallen falling slid slipped rolled tripped toppled")
_FALL = phrases(_FELL, "on (?:the )?floor")
_SOMEONE = one_of("(?:him|her|them)", "(?:the )?(?:patient|pt)", "the")

_SEEN = {
    "Yes": phrases(
        r"(?<!\bun[-\s])witnessed (?:\w+ )?fall",
        r"fall (?:was )?(?:witnessed|seen|observed)(?!\s*:)",
        "witnessed by",
        rf"(?<!nobody\s)(?<!one\s)(?:saw|witnessed|watched) {_SOMEONE} (?:fall|slip|slide|trip)",
        "(?:seen|observed|witnessed) (?:to fall|falling)",
    ),
    "No": phrases(
        r"un[-\s]?(?:witnessed|observed)",
        f"fall,? (?:was )?(?:{NOT}) (?:witnessed|seen|observed)",
        "not witnessed",
        rf"(?:nobody|no[-\s]one) (?:saw|witnessed) (?:{_SOMEONE} fall|it)",
        "no witness(?:es)?",
    ),
}

_OFF = rf"{_FELL} (?:from|off(?: of)?|out of) (?:(?:an?|the|his|her|their) )?"
_FROM = {
    "A bed": phrases(f"{_OFF}(?:(?:edge|side) of (?:the |his |her )?)?(?:bed|cot)"),
    "A chair": phrases(rf"{_OFF}(?:bedside )?(?:wheel\s?|arm\s?)?chair"),
    "A toilet or commode": phrases(f"{_OFF}(?:toilet|commode)"),
    "A trolley or table": phrases(f"{_OFF}(?:trolley|stretcher|gurney|couch|(?:operating |x-ray )?table)"),
    "Standing or walking": phrases(
        f"{_FELL} (?:over )?(?:while|whilst|when) (?:walking|standing|mobili[sz]ing|ambulating)",
        f"{_FELL} from (?:a )?standing",
    ),
    "Stairs or steps": phrases(f"{_FELL} (?:down|on) (?:the |some )?(?:stairs|steps)"),
}


def fall_facts(statements: PlainStatements) -> Iterator[Fact]:
    """Take a report's statements, and yield what they say of a fall. "Found on the floor" says nothing."""
    for sentence in statements.sentences:
        if not any(statements.find(_FALL, sentence)) and not _denies_only_a_witness(statements, sentence):
            continue
        for answer in statements.labels(_SEEN, sentence):
            yield "fall.seen", answer
    for place in statements.labels(_FROM):
        yield "fall.from", place


def _denies_only_a_witness(statements: PlainStatements, sentence: Span) -> bool:
    """In "no one saw her fall" the fall lies within the reach of the denial, and happened all the same."""
    text = statements.text
    return bool(_FALL.search(text, *sentence) and _SEEN["No"].search(text, *sentence))
