"""The names of people and places, found by their capitals and by the words around them."""

import re
from collections.abc import Callable, Collection, Iterator

from narrative.expressions import APOSTROPHE, one_of, one_word_of
from narrative.identifiers.forms import MONTH
from narrative.identifiers.kinds import Candidate, IdentifierKind
from narrative.sentences import Span, is_ordinary, is_proper
from narrative.words import word_set

IsClinical = Callable[[str], bool]

_CHARACTERS_BEFORE = 30
_CHARACTERS_AFTER = 40
_LONGEST_ACRONYM = 3

_CAPITALISED = one_of(
    r"(?:St|Mt|Med|Dr|Mr|Mrs|Ms|Prof)\.",
    r"[A-Z]\.(?!\w\w)",  # an initial
    r"[^\W\d_a-z][\w'\u2019-]{0,40}",
)
_JOINING_WORD = one_word_of("of & van von de al bin")
_RUN_OF_CAPITALS = re.compile(
    rf"(?<![\w'\u2019-]){_CAPITALISED}(?:(?: {_JOINING_WORD})? {_CAPITALISED}){{0,7}}"
)
_ENDS_AT_A_SENTENCE_START = re.compile(r"(?:\A|[.!?:]\s+|\n)[\"'(\u201c]?\Z")
_POSSESSIVE_OR_STOP = re.compile(rf"{APOSTROPHE}s?\Z|\.\Z")

# These are signs of a person.
_TITLE = one_word_of("Mr Mrs Ms Miss Mx Dr Prof Professor Sister Nurse Doctor Matron Sr RN SN HCA")
_STARTS_LIKE_A_TITLE = re.compile(_TITLE)
_TITLE_AND_NAME = re.compile(rf"{_TITLE}\.? (?![a-z])(?!(?:Practitioner|Specialist|Manager|In)\b)")
_NAME_WITH_INITIALS = re.compile(
    one_of(
        rf"(?:[A-Z][a-z][\w-]* )+[A-Z]\.?(?:{APOSTROPHE}s)?",  # Anna S.
        r"(?:[A-Z]\. ?)+ ?[A-Z][a-z]\w*",  # A. B. Smith
    )
)
_VERB_OF_A_PERSON = one_word_of(
    "said says told rang phoned called asked came went gave took saw fell found helped"
)
DOES_AS_PEOPLE_DO = re.compile(rf" (?:{_VERB_OF_A_PERSON}|and I)\b")
_SURNAME_FIRST = re.compile(r"\b[A-Z][A-Z'-]{2,30}, (?P<first_name>[A-Z][a-z]+)")
_BEFORE_A_PERSON = one_word_of("to with by told asked called rang nurse sister patient")
_SPOKEN_TO = re.compile(rf"\b{_BEFORE_A_PERSON} (?=(?P<word>[a-z]{{4,30}})\b)", re.IGNORECASE)

# These are signs of a place.
_FACILITY = one_word_of(
    """hospitals? hosp clinic cent(?:er|re) ctr infirmary institute health healthcare medical med memorial
    general university college ward home house lodge hospice practice county city street road avenue
    facility office branch"""
)
_HAS_A_FACILITY = re.compile(rf"\b{_FACILITY}\b", re.IGNORECASE)
_FACILITY_FOLLOWS = re.compile(rf"(?: (?:medical|health|care|nursing))? {_FACILITY}\b")
_ENDS_WITH_A_PREPOSITION_OF_PLACE = re.compile(r"(?:\b(?:at|from|in|near)|@)(?: the| our)? \Z")
_CAPITALISED_WORD = re.compile(r"\b[A-Z]\w+")

# An ordinary word that opens a sentence is still part of a name in "Sister Ann", "Mark S." or "Willow Ward".
_FIRST_WORD_BELONGS = re.compile(rf"{_TITLE}\b|\S+ (?:[A-Z]\.|(?i:{_FACILITY})\b)")

# These are signs of neither.
_NAMED_THING = one_word_of(
    r"""disease syndrome sign score scale criteri\w+ test trial study index classification class stage type
    grade reflex palsy lymphoma sarcoma fracture procedure man(?:oe|e)uv\w+ position catheter tube line
    forceps clamp frame solution ulcer tumou?r phenomenon o?esophagus thyroiditis guidelines? protocol risk
    model virus fever diet therapy vaccine formula equation method incision block drain pump chorea dementia
    disorder association society coma assessment encephalopathy ataxia contracture cyst aneurysm triad
    staging system tool questionnaire"""
)
NAMES_A_THING = re.compile(rf"\b{_NAMED_THING}\b", re.IGNORECASE)
LETTERED_THING = re.compile(
    one_word_of(r"Vitamin Hepatitis Hep Factor Group Bay Bed Room Plan Protein [CEHS]\.") + " "
)
GIVEN_AS_A_DRUG = re.compile(
    " "
    + one_of(
        r"\d+(?:\.\d+)? ?(?:m[gl]|mcg|g|units?)\b",
        "(?:was )?(?:given|prescribed)",
        one_word_of("depot doses? infusion injection tablets? inhaler contrast"),
    )
)
_MEDICAL_SUFFIX = one_word_of(
    """itis osis a?emia oma pathy ectomy otomy scopy plasty ology mab nib pril sartan statin olol azole
    cillin mycin floxacin arin formin vir xaban ine ide ate coccus"""
)
SOUNDS_MEDICAL = re.compile(rf"{_MEDICAL_SUFFIX}\Z")
EPONYMS = word_set(
    """alzheimer parkinson crohn hodgkin huntington addison cushing graves hashimoto down bell raynaud
    meniere tourette asperger foley doppler hickman apgar glasgow waterlow braden morse trendelenburg
    hartmann ringer luer zimmer bovie babinski gleason caesarean gram holter kaposi wernicke whipple marfan
    lyme pap"""
)
CAPITALISED_BUT_NO_NAME = re.compile(
    one_of(
        "(?:mon|tues|wednes|thurs|fri|satur|sun)days?",
        MONTH,
        "christmas",
        "easter",
        rf"i(?:{APOSTROPHE}\w+)?",  # I, I'm
        r"\w+(?:ian|ican|ish|ese|anic)",  # a nationality
        "latin[oax]",
        rf"{_TITLE}\.?",
    ),
    re.IGNORECASE,
)


def local_places(text: str, places: Collection[str]) -> Iterator[Candidate]:
    """Take a text and one-word names in lower case. Yield the kind and span of each that has a capital."""
    for word in _CAPITALISED_WORD.finditer(text):
        if word[0].lower() in places:
            yield IdentifierKind.PLACE, word.span()


def proper_names(text: str, is_clinical: IsClinical) -> Iterator[Candidate]:
    """Take a text and a test for clinical words, and yield the kind and span of each person or place."""
    for run in _RUN_OF_CAPITALS.finditer(text):
        candidate = _name_in(text, run, is_clinical)
        if candidate:
            yield candidate

    for match in _SURNAME_FIRST.finditer(text):
        if is_proper(match["first_name"]):
            yield IdentifierKind.NAME, match.span()

    # In "spoke to sarah", the name needs no capital.
    for match in _SPOKEN_TO.finditer(text):
        word = match["word"]
        if is_proper(word) and word.lower() not in EPONYMS and not _is_explained(word, is_clinical):
            yield IdentifierKind.NAME, match.span("word")


def _name_in(text: str, run: re.Match[str], is_clinical: IsClinical) -> Candidate | None:
    opens_a_sentence = bool(_ENDS_AT_A_SENTENCE_START.search(_text_before(text, run.start())))
    words = list(re.finditer(r"\S+", run[0]))
    if opens_a_sentence and is_ordinary(_bare(words[0][0])) and not _FIRST_WORD_BELONGS.match(run[0]):
        words = words[1:]

    for word in words:
        if _can_begin_a_name(word[0]):
            span = (run.start() + word.start(), run.end())
            return _Phrase(text, span, is_clinical, opens_a_sentence=opens_a_sentence).as_candidate()
    return None


def _can_begin_a_name(word: str) -> bool:
    if word.istitle():
        return True
    if word.islower():
        return False
    return bool(_STARTS_LIKE_A_TITLE.match(word)) or not CAPITALISED_BUT_NO_NAME.fullmatch(word)


class _Phrase:
    """Capitalised words that may be a name, with the text on either side."""

    def __init__(self, text: str, span: Span, is_clinical: IsClinical, *, opens_a_sentence: bool) -> None:
        start, end = span
        self._span = span
        self._text = text[start:end]
        self._before = _text_before(text, start)
        self._after = text[end : end + _CHARACTERS_AFTER]
        self._opens_a_sentence = opens_a_sentence

        # Each of these lists is part of the one before it.
        self._words = [_bare(word) for word in self._text.split() if not word.islower()]
        self._unexplained = [word for word in self._words if _could_be_a_name(word, is_clinical)]
        self._unusual = [word for word in self._unexplained if _is_unusual(word)]

    def as_candidate(self) -> Candidate | None:
        """The first rule that fits decides."""
        if self._is_a_titled_person():
            return IdentifierKind.NAME, self._span
        if self._is_a_facility():
            return IdentifierKind.PLACE, self._span
        if not self._unexplained:
            return None

        facility = _FACILITY_FOLLOWS.match(self._after)
        if facility and not self._is_an_acronym():
            start, end = self._span
            return IdentifierKind.PLACE, (start, end + facility.end())
        if self._is_a_thing():
            return None
        if self._is_a_name_with_initials():
            return IdentifierKind.NAME, self._span
        if self._is_where_something_happened():
            return IdentifierKind.PLACE, self._span
        if self._has_a_known_name() or self._is_an_unknown_name():
            return IdentifierKind.NAME, self._span
        return None

    def _is_a_titled_person(self) -> bool:
        return bool(_TITLE_AND_NAME.match(self._text)) and (not self._text.isupper() or bool(self._unusual))

    def _is_a_facility(self) -> bool:
        if len(self._words) <= 1 or self._text.isupper():
            return False
        return bool(_HAS_A_FACILITY.search(self._text)) and not NAMES_A_THING.search(self._text)

    def _is_an_acronym(self) -> bool:
        return self._text.isupper() and len(self._text) <= _LONGEST_ACRONYM

    def _is_a_thing(self) -> bool:
        """It is something such as "Wells score", or a medicine that no list has."""
        if NAMES_A_THING.search(self._text) or NAMES_A_THING.match(self._after.lstrip()):
            return True
        return bool(GIVEN_AS_A_DRUG.match(self._after)) and not any(is_proper(word) for word in self._words)

    def _is_a_name_with_initials(self) -> bool:
        return bool(_NAME_WITH_INITIALS.fullmatch(self._text)) and not LETTERED_THING.match(self._text)

    def _is_where_something_happened(self) -> bool:
        if not _ENDS_WITH_A_PREPOSITION_OF_PLACE.search(self._before):
            return False
        if self._unusual:
            return True
        # Straight after "at", even ordinary words name a place.
        is_long_enough = len(self._words) > 1 or len(self._text) > _LONGEST_ACRONYM
        return self._before.endswith(("at ", "@ ")) and is_long_enough and not _has_a_digit(self._text)

    def _has_a_known_name(self) -> bool:
        return any(is_proper(word) for word in self._unexplained if not word.isupper())

    def _is_an_unknown_name(self) -> bool:
        if all(SOUNDS_MEDICAL.search(word) for word in self._unusual):
            return False
        if not self._opens_a_sentence:
            return True
        # Any word has a capital at the start of a sentence, so there it needs a second sign.
        has_several_words = sum(_continues_in_lower_case(word) for word in self._words) > 1
        return has_several_words or bool(DOES_AS_PEOPLE_DO.match(self._after))


def _could_be_a_name(word: str, is_clinical: IsClinical) -> bool:
    return len(word) > 1 and word.lower() not in EPONYMS and not _is_explained(word, is_clinical)


def _is_explained(word: str, is_clinical: IsClinical) -> bool:
    return bool(CAPITALISED_BUT_NO_NAME.fullmatch(word)) or is_clinical(word)


def _is_unusual(word: str) -> bool:
    """It is written as a name is, and is no ordinary word."""
    return _continues_in_lower_case(word) and not is_ordinary(word) and not _has_a_digit(word)


def _continues_in_lower_case(word: str) -> bool:
    return word[1:2].islower()


def _has_a_digit(text: str) -> bool:
    return bool(re.search(r"\d", text))


def _text_before(text: str, position: int) -> str:
    return text[max(position - _CHARACTERS_BEFORE, 0) : position]


def _bare(word: str) -> str:
    return _POSSESSIVE_OR_STOP.sub("", word)
