"""Identifiers that have a fixed form."""

import re

from narrative.identifiers.kinds import IdentifierKind

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|(?-i:May|MAY)|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b(?:\.(?= ?\d))?"
)
_DAY, _YEAR = r"[0-3]?\d(?:st|nd|rd|th)?\b", r"(?:(?:19|20)\d\d|['\u2019]\d\d)\b"
_MEASURE = (
    r"\s?(?:mg|mcg|micrograms?|g|kg|ml|l|units?|iu|mmol|mmhg|mm|cm|%|tablets?|hours?|mins?|minutes"
    r"|days?|weeks?|copies|cells)\b"
)
# Without those that are also clinical abbreviations, such as MI and OR.
_US_STATES = "AK|AZ|CA|CO|FL|GA|IL|KY|MA|MN|NC|NJ|NV|NY|OH|TN|TX|VA|WA|WI"
_TITLE = r"(?:Mr|Mrs|Ms|Miss|Mx|Dr|Prof|Professor|Sister|Nurse|Doctor|Matron|Sr|RN|SN|HCA)"
_PATTERNS = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in (
        (
            IdentifierKind.CONTACT,
            r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|\b(?:https?://|www\.)\S*\w"
            r"|\b\d{1,3}(?:\.\d{1,3}){3}\b",
        ),
        (
            IdentifierKind.CONTACT,
            r"(?<![\w.])(?:\+\d{1,3}[ -]?)?\(?\d{2,5}\)?[ .-]\d{2,4}[ .-]\d{3,4}\b"
            r"|\b0\d{4} \d{6}\b|\b(?:ext|extension|bleep|pager)\.? ?\d{3,5}\b",
        ),
        (
            IdentifierKind.DATE,
            rf"\b(?:{_DAY}(?: of|-)? ?{_MONTH}(?:,?[ -](?:{_YEAR}|\d\d\b(?![:.]\d)))?"
            rf"|{_MONTH} {_DAY}(?!{_MEASURE})(?:,? {_YEAR})?|{_MONTH},?(?: of)? {_YEAR}"
            rf"|\d{{1,2}}([/.-])\d{{1,2}}\1(?:\d{{4}}|\d\d)\b|\d{{4}}-\d\d-\d\d\b"
            rf"|(?<=\bon )[0-3]?\d/[0-3]?\d\b|[01]?\d/(?:19|20)\d\d\b|(?:last|this) {_MONTH})",
        ),
        (
            IdentifierKind.AGE,
            r"\b(?:9\d|1[01]\d)(?=[ -]?(?:years?[ -]old|yo\b|y/o|yrs?\b)|(?-i:[MF]\b))"
            r"|(?<=\baged )(?:9\d|1[01]\d)\b",
        ),
        (
            IdentifierKind.NUMBER,
            rf"(?<![\w.,-])#?(?:[a-z]{{1,5}}-?){{0,2}}(?:\d[\d-]{{0,12}})?\d{{5}}"
            rf"(?:-?\w){{0,20}}\b(?!{_MEASURE})|\b(?-i:[A-Z]{{2,5}})-\d{{4}}(?:-?\w){{0,20}}\b",
        ),
        (
            IdentifierKind.NUMBER,
            r"(?:(?<=\bMRN)|(?<=\bID)|(?<=\bnumber)|(?<=\bno\.))[:#]? ?#?(?P<own>[a-z-]{0,6}\d[\w-]{3,20})",
        ),
        (
            IdentifierKind.PLACE,
            r"(?-i:\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b\d{1,5} (?:[A-Z][a-z]+ ){1,3}(?:Street"
            r"|St|Road|Rd|Avenue|Ave|Lane|Drive|Close|Way|Boulevard|Blvd)\b)",
        ),
        (IdentifierKind.PLACE, r"\bward \d{1,2}[a-z]?\b"),
        (IdentifierKind.NAME, r"(?-i:\b(?:(?<=[Pp]t )|(?<=atient ))[A-Z]\.? ?[A-Z]\b\.?)"),
        (IdentifierKind.PLACE, rf"(?-i:(?<=[a-z], )(?:{_US_STATES})\b(?=[.,?]| on\b))"),
        (
            IdentifierKind.NAME,
            r"\b(?:mr|mrs|mx|dr)\.? (?!(?:on|in|to|was|is|and|who|said|came|had|has|did|for|at"
            r"|the|of)\b)[^\W\d_][\w'\u2019-]{1,30}",
        ),
    )
]
_ABOUT_ONESELF = re.compile(
    r"\b(?:my name is|(?:I(?: am|['\u2019]m| was)|as) (?:the (?:only |night |day "
    r"|new )*(?:\w+ ){0,2}?(?:in charge|on call|on duty|coordinator|manager|sister|nurse"
    r"|doctor|registrar|consultant|pharmacist|midwife|porter|student|one)|an? (?:new|student"
    r"|newly qualified|agency|bank|locum|trainee)(?: \w+)?)"
    r"|my (?:first|second|last|\w+th) (?:shift|day|night|week)|my (?:own )?(?:mentor|supervisor"
    r"|manager|pregnancy|patient in (?:bed|room) \w+)"
    r"|as (?:charge|senior|night|duty) \w+|only \w+ on (?:shift|duty|nights)(?= was me))\b",
    re.IGNORECASE,
)
