"""One link from a term of ours to a class of another scheme, and the schemes that are known."""

from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import quote

MAX_FIELD_LENGTH = 250

# Neither scheme publishes URIs for its classes, so these bases are our own.
AHRQ = "urn:pse-reporting:ahrq-common-formats:1.2:"
ICPS = "urn:pse-reporting:who-icps:1.1:"
SYSTEMS: dict[str, str] = {AHRQ: "AHRQ Common Formats", ICPS: "WHO ICPS"}

OWN_TERMS = "urn:pse-reporting:term:"
KNOWN_PREFIXES = {"PSE": OWN_TERMS, "AHRQ": AHRQ, "ICPS": ICPS}


class MatchType(StrEnum):
    """How a class compares with our term. It takes the name of a SKOS match, and returns the member."""

    EXACT = "exactMatch"
    CLOSE = "closeMatch"
    BROAD = "broadMatch"  # The other scheme's class is broader than our term.
    NARROW = "narrowMatch"
    RELATED = "relatedMatch"


@dataclass(frozen=True)
class Correspondence:
    """One link of a crosswalk.

    It takes our term's axis and code, the type of match, the other scheme's URI base as `system`, the code
    and the label of its class, and who labelled the link as `source`.
    """

    axis: str
    code: str
    match: MatchType
    system: str
    target: str
    target_label: str
    source: str = ""


def axis_uri(axis: str) -> str:
    """Take an axis's name, and return the URI by which other systems know its codes."""
    return OWN_TERMS + quote(axis, safe="")
