"""Words that suggest abuse or neglect. They err towards raising a concern, since a person then reads it."""

import re

from narrative.expressions import one_of, one_word_of
from ontology.text import fold

# Raise this when the words find more. The events that are open are then read again.
EDITION = 1

# Only these two capture. They can match a name, so what they match is left out of a phrase.
_A_FEW_WORDS = r"((?: [\w']+){0,4}?)"
_MAYBE_A_WORD = r"( \w+)?"
_RELATIVE = one_word_of(
    "husband wife partner boyfriend girlfriend ex spouse son daughter grandson granddaughter nephew niece "
    "brother sister.in.law father mother dad mum mom stepfather stepdad stepmother uncle parents? "
    "carers? caregivers? lodger stepson stepdaughter stepmum stepmom daddy mummy mommy grandfather grandad"
)
_STAFF = one_word_of(
    "nurses? rn hca cna aide ain tech carers? caregiver porter orderly doctor locum guard colleague employee"
)
_PATIENT = one_word_of("patient pt resident child baby")
_CHILD = one_word_of("baby infant toddler child children kids")
_VICTIM = one_of(r"h(?:er|im)", rf"(?:(?:a|an|the) )?(?:(?:confused|elderly) )?(?:{_PATIENT}|lady|gentleman)")
_BODY = one_word_of("arms? wrists? hair ears? throat neck")
_MARK = one_word_of(r"bruis\w+ marks? injur(?:y|ies) burns? fractures? welts?")
_STRUCK = one_word_of(
    "hits? hitting beats? beaten slaps? slapped slapping punche[sd] kicks kicked strangled chokes shook hurts"
)
_AUXILIARIES = r"(?:(?:has|had|is|was|often|sometimes|been|keeps|seen|heard|overheard|to) ){0,3}"
_ANYONE_CLOSE = one_of(_RELATIVE, _STAFF, "staff(?: member)?")
_CLOTHES = one_word_of("nightdress nightie skirt top blouse trousers pants pyjamas pajamas underwear")
_NEEDS = one_word_of("food meals drinks water tablets medication medicines meds")
_CANNOT = one_of("cannot", "can't", "could not", "couldn't", "unable to")
_NOT_A_PATIENT = one_of(_STAFF, one_word_of("buzzer bell button alarm door wall bed trolley needle"))
_TOOK = one_word_of("takes? taking took steals? stealing stole")
_MISTREATED = one_of(
    one_word_of(r"slap\w* hit hitting punch\w* pinched shoved threw taunt\w+ mock\w+ threatened"),
    rf"(?:swore|swear\w*|shout\w*|scream\w*|yell\w*){_MAYBE_A_WORD} at",
)

_NAMED_CONCERN = one_of(
    r"safe?[ -]?g(?:ua|au|a)rding(?! (?:training|e.?learning|course))",
    r"(?:child|adult) protect(?:ion|ive)",
    r"(?:domestic|family|intimate partner|honou?r.based) (?:abuse|violence)",
    r"(?:child|elder|financial|emotional|sexual|suspected|possible|alleged) (?:abuse|neglect|exploitation)",
    r"(?:signs|allegations?|disclosure|victim) of (?:physical )?(?:abuse|neglect)",
    r"(?:disclosed|discloses|disclosure of|alleges) (?:(?:physical )?abuse|dv|da)",
    r"(?:being|been|was|is) (?:(?:physically|emotionally|financially) )?(?:exploited|groomed by)",
    r"(?:abused|neglected|beaten) (?:at home|as a child|(?:at|in) (?:the|his|her) (?:care |nursing )?home)",
    r"county lines|cuckooing|sex for (?:money|drugs)",
    r"abuse (?:or|and) neglect",
    r"(?:self.|wil+ful )neglect\w*",
    r"(?:mal|mis|ill.)treat(?:ed|ment|ing)",
    r"non.?accidental",
    r"coercive control|modern slavery|traffick(?:ed|ing)|forced marriage|genital mutilation",
    r"mandated report|mandat(?:ed|ory) reporter|mandatory report (?:was )?(?:made|filed|to)",
    r"(?:cps|aps|dcfs|s42|s47|section 4[27]) (?:report|referral|concern|enquiry|notified|called)",
    r"cp plan|nai (?:work.?up|screen|pathway)|(?:suspected|possible|query) nai",
    r"(?:restraining|protective|non.molestation) order|supervised contact|custody (?:order|restriction)",
    one_word_of("fgm marac idva ipv avo lado cp-is"),
)
_SEXUAL = one_of(
    r"sexual(?:ly|i[sz]ed)? (?:safety|assault\w*|harass\w*|inappropriate|abused|behaviou?r)",
    r"(?:sexual|lewd) (?:comm?ents?|remarks?|messages?|advances|way|contact)",
    r"private parts|touched (?:her|him) intimately|(?:forcibly|tried to) kiss\w*",
    rf"(?:grabbed|touched){_A_FEW_WORDS} (?:breasts?|buttocks?|crotch|genitals)",
    r"inappropriate(?:ly)? touch\w*",
    rf"touch\w+{_A_FEW_WORDS} inappropriately",
    rf"hands? (?:up|under|inside|down) (?:her|his|(?:a|the) {_PATIENT}'?s) {_CLOTHES}",
    rf"(?:filmed|filming|photographed|(?:photos?|pictures?|videos?) of){_A_FEW_WORDS} (?:naked|undressed)",
    r"(?:1[0-5](?: ?yo| ?y/o|.years?.old)|under.?age),? (?:girl )?(?:is |and )?pregnant",
    r"indecent\w*|exposed himself",
    one_word_of(r"raped? groped groping molested fondl\w+ propositioned masturbat\w+"),
)
_SIGN = one_of(
    r"(?:grip|grab|finger|fingertip|slap|belt|strangulation)[ -]?(?:marks?|bruis\w+)",
    r"(?:hand|finger)[ -]?(?:print|shaped) (?:marks?|bruis\w+)",
    r"cigarett?e burns?|matted hair|maggots in",
    r"non.?(?:mobile|ambulant) (?:baby|infant|child),? (?:with )?bruis\w+",
    rf"(?:unexplained|suspicious|patterned){_MAYBE_A_WORD} {_MARK}",
    rf"{_MARK}{_A_FEW_WORDS} (?:different|various|varying) (?:ages|stages)",
    rf"{_MARK}{_A_FEW_WORDS} non.?(?:mobile|ambulant) (?:baby|infant|child)",
    rf"(?:story|explanation|history){_A_FEW_WORDS} (?:not|n't) (?:fit|match|explain) (?:the|his|her) {_MARK}",
    rf"(?:flinch|cower)\w*{_A_FEW_WORDS} {_RELATIVE}",
    rf"(?:flinch|cower)(?:e?s|ing){_A_FEW_WORDS} {_STAFF}",
    rf"{_CHILD}{_A_FEW_WORDS} (?<!dog )(?:bite marks?|black eye)",
    rf"(?:baby|infant){_A_FEW_WORDS} (?:rib fractures?|bruising to (?:the )?(?:cheek|ear|neck))",
    r"bruis\w+ (?:to|on) (?:(?:the|her|his|both) )?(?:inner thighs|genitals?)",
    rf"(?:mum|mom|mother|dad|father|parents?) {_CANNOT} (?:say how|explain (?:how|the {_MARK}))",
    r"(?:not|n't|never) feel safe (?:at|going) home|feels? unsafe at home",
    rf"{_CHILD}{_A_FEW_WORDS} left (?:(?:at )?home alone|alone (?:at home|in (?:a|the) car))",
    r"(?:soaked|covered|caked|lying) in (?:(?:old|dried|stale) )?(?:urine|fa?eces)\W+(?:and )?"
    r"(?:filthy|emaciated|unkempt|for days)",
    r"(?:filthy|unkempt|unwashed)\W+(?:and )?(?:very thin|emaciated|malnourished|underweight)",
    rf"money{_A_FEW_WORDS} (?:missing|disappear\w+) from (?:his|her|their) (?:bank|account)",
    rf"(?:afraid|scared|frightened|terrified|fearful) of (?:(?:his|her|their|the) )?{_RELATIVE}",
    r"(?:afraid|scared|frightened|terrified) to go home",
)
_ACT = one_of(
    rf"{_RELATIVE} (?:(?:has|had|was|often|sometimes|been) ){{0,2}}{_STRUCK} "
    rf"(?:her|him|them|the {_PATIENT})(?! awake)",
    rf"(?:{_STRUCK}|assaulted|abused|threatened) by (?:his|her|their) {_RELATIVE}",
    rf"{_RELATIVE}{_A_FEW_WORDS} {_TOOK} (?:his|her) (?:money|pension|bank card)(?! (?:to|home|for safe))",
    rf"{_RELATIVE} (?:locks|locked|ties|tied) (?:her|him) (?:in|up|to)",
    rf"{_STAFF} {_AUXILIARIES}{_MISTREATED} (?:{_VICTIM}|(?:a|the)(?! (?:\w+ )?{_NOT_A_PATIENT}\b))",
    rf"{_RELATIVE} {_AUXILIARIES}(?:push|shov|thr[eo]w)\w* (?:her|him) "
    r"(?:over|against|down (?:the )?(?:stairs|steps)|to the (?:floor|ground))",
    rf"{_RELATIVE}{_A_FEW_WORDS} (?:slap\w*|punch\w+|spits at|throws things at) (?:her|him|his)",
    rf"{_RELATIVE}{_A_FEW_WORDS} (?:using|uses|emptied|emptying) (?:his|her) (?:bank|savings|pension)",
    r"hands a?round (?:her|his) (?:neck|throat)|locked in (?:a|the|his|her) (?:bedroom|shed|cellar)",
    r"(?:holds|confiscated|withholds) (?:his|her|their) passports?",
    rf"{_ANYONE_CLOSE} {_AUXILIARIES}(?:laugh\w+ at|humiliat\w+) {_VICTIM}",
    rf"{_RELATIVE} {_AUXILIARIES}threaten\w* (?:to (?:kill|hurt|hit|put|throw)|her|him)",
    rf"{_RELATIVE} {_AUXILIARIES}(?:withholds|withholding|denies) (?:her|him|his) {_NEEDS}",
    rf"{_RELATIVE} (?:will not|won't|does not|doesn't|never) lets? (?:her|him) (?:speak|talk|out|leave|see)",
    rf"{_RELATIVE}{_A_FEW_WORDS} (?:violent|abusive|controlling) (?:to|towards?|with) (?:her|him)",
    rf"{_RELATIVE} (?:is|seems|appears) (?:very )?controlling",
    r"(?:violent|abusive|controlling) (?:husband|wife|partner|ex|relationship)",
    r"violent (?:to|towards?) (?:her|him) (?:for years|at home)",
    rf"{_ANYONE_CLOSE} {_AUXILIARIES}(?:twist|yank|wrench)\w* (?:her|his) {_BODY}",
    rf"(?:dragg|yank|pull)\w+ {_VICTIM}{_A_FEW_WORDS} by (?:the|her|his) {_BODY}",
    rf"{_PATIENT} (?:was |found )*(?:tied|taped) (?:down|to (?:a|the|his|her) (?:chair|wheelchair|bed))",
    r"force.?(?:fed|feed\w*)",
    r"as (?:a )?punishment",
    r"(?:intentionally|deliberately) (?:withheld|hurt|ignored|unplugged|put out of reach)",
    rf"rough(?:ly)? handl\w+|(?:{_PATIENT}|s?he|being) (?:(?:was|been|had) )*handled roughly",
)
_QUERIED = r"(?<=\?)(?:abuse|neglect|nai)"
_CONCERN = re.compile(rf"\b{one_of(_NAMED_CONCERN, _QUERIED, _SEXUAL, _SIGN, _ACT)}\b")

# Only a denial right beside the words counts. "No safeguarding referral was made" is itself a concern.
_DENIAL_BEFORE = re.compile(r"\b(?:no|nil|denies|denied)(?: any| known| signs of| evidence of)? $")
_STEP_AFTER = re.compile(r" (?:referral|alert|check|screen|plan|form|lead|team|nurse|flag|training|service)")
_LONGEST_DENIAL = 30


def safeguarding_words(text: str) -> list[str]:
    """Take a text, and return each phrase in it that suggests abuse or neglect, once and in lower case."""
    folded = fold(text)
    phrases = [_phrase_of(match) for match in _CONCERN.finditer(folded) if not _is_denied(folded, match)]
    return list(dict.fromkeys(phrases))


def _phrase_of(match: re.Match[str]) -> str:
    """A name that was kept here in lower case could be missed when it is removed from the report."""
    parts = []
    start = match.start()
    for number, gap in enumerate(match.groups(), start=1):
        if gap:
            parts.append(match.string[start : match.start(number)])
            start = match.end(number)
    parts.append(match.string[start : match.end()])
    return " …".join(parts)


def _is_denied(text: str, match: re.Match[str]) -> bool:
    before = text[max(0, match.start() - _LONGEST_DENIAL) : match.start()]
    return bool(_DENIAL_BEFORE.search(before)) and not _STEP_AFTER.match(text, match.end())
