"""Postcodes and street addresses, in any case."""

import re
from collections.abc import Iterator

from narrative.expressions import one_of, one_word_of
from narrative.identifiers.kinds import Candidate, IdentifierKind

_POSTCODE_AREA = one_word_of(
    """ab al b ba bb bd bh bl bn br bs bt ca cb cf ch cm co cr ct cv cw da dd de dg dh dl dn dt dy e ec eh en
    ex fk fy g gl gu gy ha hd hg hp hr hs hu hx ig im ip iv je ka kt kw ky l la ld le ll ln ls lu m me mk ml
    n ne ng nn np nr nw ol ox pa pe ph pl po pr rg rh rm s sa se sg sk sl sm sn so sp sr ss st sw sy ta td tf
    tn tq tr ts tw ub w wa wc wd wf wn wr ws wv yo ze"""
)
# No postcode ends in C, I, K, M, O or V, which rules out "B12 1mg" and "L4 8am".
_INWARD_CODE = r"\d[ABD-HJLNP-UW-Z]{2}\b"
_ORDINAL_OR_AMOUNT = one_word_of(r"1st 2nd 3rd \dth \d(?:hr|yr|ug|ng|lt|fr|ft|lb|bd)")
_POSTCODE_IN_CAPITALS = rf"\b[A-Z]{{1,2}}\d[A-Z\d]? {_INWARD_CODE}"
_POSTCODE_IN_ANY_CASE = rf"\b{_POSTCODE_AREA}\d[a-z\d]? ?(?!{_ORDINAL_OR_AMOUNT}){_INWARD_CODE}"
_CANADIAN_POSTCODE = r"\b[abceghj-nprstvxy]\d[a-z] \d[a-z]\d\b"
_LABELLED_POSTCODE = (
    r"\b(?:post(?:al)? ?code|zip(?: code)?)(?: is| was)?:? ?"
    r"(?P<identifier>[a-z]{1,2}\d[a-z\d]?(?: ?\d[a-z]{2})?|\d{4})\b"
)

_STREET = one_word_of("Street St Road Rd Avenue Ave Lane Drive Close Way Boulevard Blvd")
_STREET_ADDRESS = r"\b\d{1,5} (?:[A-Z][a-z]+ ){1,3}" + _STREET + r"\b"
# Without its capitals, an address needs a word before it and a kind of street that means nothing else.
_PLAINLY_A_STREET = one_word_of("street road avenue lane crescent terrace boulevard")
_NO_STREET_NAME = one_word_of("the a an on in at by to of and am pm")
_STREET_ADDRESS_IN_ANY_CASE = (
    r"\b(?:at|to|from|of|address(?: is| was|:)?) "
    rf"(?P<identifier>\d{{1,4}}[a-z]? (?:(?!{_NO_STREET_NAME} )[a-z]+ ){{1,2}}{_PLAINLY_A_STREET})\b"
)

# Where a pattern has a group named "identifier", only that part of its match is one.
_PATTERNS = (
    re.compile(one_of(_POSTCODE_IN_CAPITALS, _STREET_ADDRESS)),
    re.compile(one_of(_POSTCODE_IN_ANY_CASE, _CANADIAN_POSTCODE), re.IGNORECASE),
    re.compile(_LABELLED_POSTCODE, re.IGNORECASE),
    re.compile(_STREET_ADDRESS_IN_ANY_CASE, re.IGNORECASE),
)


def addresses(text: str) -> Iterator[Candidate]:
    """Take a text, and yield the kind and span of each postcode and street address."""
    for pattern in _PATTERNS:
        group = pattern.groupindex.get("identifier", 0)
        for match in pattern.finditer(text):
            yield IdentifierKind.PLACE, match.span(group)
