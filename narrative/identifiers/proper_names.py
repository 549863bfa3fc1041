"""The names of people and places."""

import re
from collections.abc import Callable, Iterator

from narrative.identifiers.forms import _MONTH, _TITLE
from narrative.identifiers.kinds import IdentifierKind
from narrative.sentences import Span, is_ordinary, is_proper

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
