"""Words that could identify someone. It misses some, so a person always reads the result."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from narrative.sentences import Span, is_ordinary, is_proper


class IdentifierKind(StrEnum):
    NAME = "name"
    PLACE = "place"
    DATE = "date"
    AGE = "age"
    CONTACT = "contact"
    NUMBER = "number"
    SELF = "yourself"


@dataclass(frozen=True)
class Identifier:
    kind: IdentifierKind
    span: Span
    text: str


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
_CAPITALISED = r"(?:(?:St|Mt|Med|Dr|Mr|Mrs|Ms|Prof)\.|[A-Z]\.(?!\w\w)|[^\W\d_a-z][\w'\u2019-]{0,40})"
_RUN = re.compile(
    rf"(?<![\w'\u2019-]){_CAPITALISED}(?:(?: (?:of|&|van|von|de|al|bin))? {_CAPITALISED}){{0,7}}"
)
_FACILITY = (
    r"(?:hospitals?|hosp|clinic|cent(?:er|re)|ctr|infirmary|institute|health|healthcare|medical"
    r"|med|memorial|general|university|college"
    r"|ward|home|house|lodge|hospice|practice|county|city|street|road|avenue|facility|office|branch)"
)
_NAMES_A_THING = re.compile(
    r"\b(?:disease|syndrome|sign|score|scale|criteri\w+|test|trial|study|index|classification"
    r"|class|stage|type|grade|reflex|palsy|lymphoma|sarcoma"
    r"|fracture|procedure|man(?:oe|e)uv\w+|position|catheter|tube|line|forceps|clamp|frame"
    r"|solution|ulcer|tumou?r|phenomenon|o?esophagus|thyroiditis"
    r"|guidelines?|protocol|risk|model|virus|fever|diet|therapy|vaccine|formula|equation|method"
    r"|incision|block|drain|pump|chorea|dementia|disorder"
    r"|association|society|coma|assessment|encephalopathy|ataxia|contracture|cyst|aneurysm|triad"
    r"|staging|system|tool|questionnaire)\b",
    re.IGNORECASE,
)
_DOES_AS_PEOPLE_DO = re.compile(
    r" (?:said|says|told|rang|phoned|called|asked|came|went|gave|took|saw|fell|found|helped|and I)\b"
)
_SURNAME_FIRST = re.compile(r"\b[A-Z][A-Z'-]{2,30}, ([A-Z][a-z]+)")
_SPOKEN_TO = re.compile(
    r"\b(?:to|with|by|told|asked|called|rang|nurse|sister|patient) (?=([a-z]{4,30})\b)", re.IGNORECASE
)
_GIVEN_AS_A_DRUG = re.compile(
    r" (?:\d+(?:\.\d+)? ?(?:m[gl]|mcg|g|units?)\b|(?:was )?(?:given|prescribed)|depot|doses?"
    r"|infusion|injection|tablets?|inhaler|contrast)"
)
_EPONYMS = frozenset(
    """alzheimer parkinson crohn hodgkin huntington addison cushing graves hashimoto down bell raynaud
    meniere tourette asperger
    foley doppler hickman apgar glasgow waterlow braden morse trendelenburg hartmann ringer luer zimmer
    bovie babinski gleason
    caesarean gram holter kaposi wernicke whipple marfan lyme pap""".split()  # noqa: SIM905
)
_NO_NAMES = re.compile(
    rf"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|{_MONTH}|christmas|easter|i(?:['\u2019]\w+)?"
    rf"|\w+(?:ian|ican|ish|ese|anic)|latin[oax]|{_TITLE}\.?",
    re.IGNORECASE,
)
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


def find_identifiers(
    text: str,
    is_clinical: Callable[[str], bool] = lambda word: False,
    *,
    places: Collection[str] = (),
    own: bool = False,
) -> list[Identifier]:
    """In order, and none overlapping. `places` are local names. `own` adds what a writer says of themself."""
    found = [
        (kind, each.span("own" if "own" in pattern.groupindex else 0))
        for kind, pattern in _PATTERNS
        for each in pattern.finditer(text)
    ]
    found = [
        (IdentifierKind.PLACE, each.span())
        for each in re.finditer(r"\b[A-Z]\w+", text)
        if each[0].lower() in places
    ] + found
    found += _proper_names(text, is_clinical)
    found += [
        (IdentifierKind.NAME, each.span()) for each in _SURNAME_FIRST.finditer(text) if is_proper(each[1])
    ]
    found += [
        (IdentifierKind.NAME, each.span(1))
        for each in _SPOKEN_TO.finditer(text)
        if is_proper(each[1])
        and not (is_clinical(each[1]) or _NO_NAMES.fullmatch(each[1]) or each[1] in _EPONYMS)
    ]
    found += [(IdentifierKind.SELF, each.span()) for each in _ABOUT_ONESELF.finditer(text) if own]
    merged: list[tuple[IdentifierKind, Span]] = []
    for kind, (start, end) in sorted(found, key=lambda each: (each[1][0], -each[1][1])):
        if merged and start < merged[-1][1][1]:
            merged[-1] = merged[-1][0], (merged[-1][1][0], max(end, merged[-1][1][1]))
        else:
            merged.append((kind, (start, end)))
    return [Identifier(kind, span, text[slice(*span)]) for kind, span in merged]


def replaced(text: str, identifiers: Iterable[Identifier]) -> str:
    return "".join(f"[{each.kind}]" if each else words for words, each in pieces(text, identifiers))


def pieces(text: str, identifiers: Iterable[Identifier]) -> Iterator[tuple[str, Identifier | None]]:
    position = 0
    for each in identifiers:
        yield text[position : each.span[0]], None
        yield each.text, each
        position = each.span[1]
    yield text[position:], None


def _proper_names(text: str, is_clinical: Callable[[str], bool]) -> Iterator[tuple[IdentifierKind, Span]]:
    for run in _RUN.finditer(text):
        before, after = text[max(run.start() - 30, 0) : run.start()], text[run.end() : run.end() + 40]
        words = list(re.finditer(r"\S+", run[0]))
        opens = re.search(r"(?:\A|[.!?:]\s+|\n)[\"'(\u201c]?\Z", before) is not None
        if (
            opens
            and is_ordinary(_bare(words[0][0]))
            and not re.match(rf"{_TITLE}\b|\S+ (?:[A-Z]\.|(?i:{_FACILITY})\b)", run[0])
        ):
            words = words[1:]
        while (
            words
            and (
                words[0][0].islower()
                or (_NO_NAMES.fullmatch(words[0][0]) and not re.match(_TITLE, words[0][0]))
            )
            and not words[0][0].istitle()
        ):
            words = words[1:]
        if not words:
            continue
        name, span = run[0][words[0].start() :], (run.start() + words[0].start(), run.end())
        before = text[max(span[0] - 30, 0) : span[0]]
        plain = [_bare(word[0]) for word in words if not word[0].islower()]
        candidates = [
            word
            for word in plain
            if len(word) > 1
            and not (_NO_NAMES.fullmatch(word) or word.lower() in _EPONYMS or is_clinical(word))
        ]
        unusual = [
            word
            for word in candidates
            if word[1:2].islower() and not is_ordinary(word) and not re.search(r"\d", word)
        ]
        trailing = re.match(rf"(?: (?:medical|health|care|nursing))? {_FACILITY}\b", after)
        if re.match(rf"{_TITLE}\.? (?![a-z])(?!(?:Practitioner|Specialist|Manager|In)\b)", name) and (
            not name.isupper() or unusual
        ):
            yield IdentifierKind.NAME, span
        elif (
            len(plain) > 1
            and not name.isupper()
            and re.search(rf"\b{_FACILITY}\b", name, re.IGNORECASE)
            and not _NAMES_A_THING.search(name)
        ):
            yield IdentifierKind.PLACE, span
        elif trailing and candidates and not (name.isupper() and len(name) < 4):
            yield IdentifierKind.PLACE, (span[0], span[1] + trailing.end())
        elif (
            _NAMES_A_THING.search(name)
            or _NAMES_A_THING.match(after.lstrip())
            or (_GIVEN_AS_A_DRUG.match(after) and not any(map(is_proper, plain)))
            or not candidates
        ):
            continue
        elif re.fullmatch(
            r"(?:[A-Z][a-z][\w-]* )+[A-Z]\.?(?:['\u2019]s)?|(?:[A-Z]\. ?)+ ?[A-Z][a-z]\w*", name
        ) and not re.match(
            r"(?:Vitamin|Hepatitis|Hep|Factor|Group|Bay|Bed|Room|Plan|Protein|[CEHS]\.) ", name
        ):
            yield IdentifierKind.NAME, span
        elif re.search(r"(?:\b(?:at|from|in|near)|@)(?: the| our)? \Z", before) and (
            unusual
            or (
                before.endswith(("at ", "@ "))
                and not re.search(r"\d", name)
                and (len(plain) > 1 or len(name) > 3)
            )
        ):
            yield IdentifierKind.PLACE, span
        elif any(is_proper(word) for word in candidates if not word.isupper()) or (
            unusual
            and (
                sum(word[1:2].islower() for word in plain) > 1 or not opens or _DOES_AS_PEOPLE_DO.match(after)
            )
            and not all(map(_sounds_medical, unusual))
        ):
            yield IdentifierKind.NAME, span


def _bare(word: str) -> str:
    return re.sub(r"['\u2019]s?\Z|\.\Z", "", word)


def _sounds_medical(word: str) -> bool:
    return (
        re.search(
            r"(?:itis|osis|a?emia|oma|pathy|ectomy|otomy|scopy|plasty|ology|mab|nib|pril|sartan"
            r"|statin|olol|azole|cillin|mycin|floxacin|arin|formin|vir|xaban|ine|ide|ate|coccus)\Z",
            word,
        )
        is not None
    )
