"""A sentence's clauses."""

import re
from dataclasses import dataclass, replace

from narrative.sentences import Span, Token

# One letter for each token, so that phrases can be found with regular expressions.
_LETTERS = {
    "d": "AT0 DT0 DPS",
    "j": "AJ0 AJC AJS ORD",
    "n": "NN0 NN1 NN2 NP0 UNC ZZ0 CRD ITJ",
    "r": "PNP PNI PNX EX0",
    "s": "POS",
    "p": "PRP",
    "f": "PRF",
    "a": "AV0 XX0",
    "t": "AVP",
    "o": "TO0",
    "c": "CJC",
    "w": "DTQ PNQ",
    "k": "CJS CJT AVQ",
    "X": "VM0 VBB VBD VBZ VHB VHD VHZ VDB VDD VDZ",  # a finite auxiliary
    "Y": "VBI VBN VHI VDI",
    "V": "VVB VVD VVZ",
    "I": "VVI",
    "E": "VVN VHN VDN",
    "G": "VVG VBG VHG VDG",
}
_LETTER = {tag: letter for letter, tags in _LETTERS.items() for tag in tags.split()}
_VERB_GROUP = re.compile(
    r"(?:X(?:a*[XY])*(?:a*G(?=a*E))?(?:(?:a|(?<=a)c(?=a))*[VEIG])?|[VE])t?(?:oa*(?:Y(?:a*[YEG])*|[IV])t?)?"
)
_NOUNS = r"(?:[dq]*(?:a*j|[nsq]|(?<=j)[,c](?=a*j))*[n]q?|r|d(?![djna]))"
_LAST_NOUNS = re.compile(rf"{_NOUNS}(?:f{_NOUNS})*a*\Z")


@dataclass(frozen=True)
class _Clause:
    """In token numbers."""

    start: int
    subject: Span | None
    verb: Span
    is_passive: bool


def _letters(tokens: list[Token]) -> str:
    def letter(token: Token, after: Token) -> str:
        if token.tag == "DT0" and after.tag.startswith("V") and after.tag != "VVG":
            return "r"
        if token.text.lower() == "given":  # a preposition in the corpus, and never on a ward
            return "E"
        if token.text.lower().endswith("ed") and token.tag[0] in "AN" and len(token.text) > 5:
            return "J"
        if token.text in ",;:":
            return "," if token.text == "," else ";"
        if not token.text[-1].isalnum():
            return "n" if token.text[-1] in "$%" else "q"
        return "w" if token.tag == "CJT" and token.lemma != "that" else _LETTER.get(token.tag, "n")

    letters = "".join(map(letter, tokens, [*tokens[1:], *tokens[-1:]]))
    for pattern, becomes in (
        (r"(?<=[XY])(a*)J(?![jn])", r"\1E"),  # was debrided
        ("J", "j"),
        (r"((?:[pG]d?[jn]*|c)a*)[EV](?=[jn]+(?:[fp][djn]+)?X)", r"\1j"),  # and interrupted suture was used
        (r"([pG][djn]*jn*c)[EV](?=[jn])", r"\1j"),
        (r"(?<=[dsf])(a*)[EGV](?=[jn])", r"\1j"),  # the retained swab
        (r"(?<=[pj])[E](?=[jn])", "j"),
        (r"(?<=[dj])[VI](?![djnr])", "n"),
        (r"(?<=d)[VIG]", "n"),
    ):
        letters = re.sub(pattern, becomes, letters)
    return letters


def _clauses(tokens: list[Token], letters: str) -> list[_Clause]:
    clauses: list[_Clause] = []
    for verb in _VERB_GROUP.finditer(letters):
        after = clauses[-1].verb[1] if clauses else 0
        before = letters[after : verb.start()].rstrip("aq")
        edge, is_finite = after + len(before), verb[0][0] != "E"
        is_passive = any(t.lemma == "be" for t in tokens[slice(*verb.span())]) and bool(
            re.search("[XY][ac]*[EV]", verb[0])
        )
        clause = _Clause(edge, None, verb.span(), is_passive or not is_finite)
        if before.endswith("w") or (before.endswith("k") and tokens[edge - 1].lemma == "that"):
            head = _LAST_NOUNS.search(before[:-1].rstrip(",p"))
            clause = replace(
                clause, start=edge - 1, subject=head and (after + head.start(), after + head.end())
            )
        elif clauses and (not before or before[-1] in "c,;"):
            if not before and not is_finite:
                continue
            clause = replace(
                clause,
                subject=_shared_subject(clauses, letters, before, is_finite),
                is_passive=is_passive or (not is_finite and clauses[-1].is_passive),
            )
        elif subject := _subject(before, is_first=not clauses):
            start = after + subject[0]
            if clauses and not is_finite and letters[start - 1] not in "c,;":
                continue  # a participle that describes the last clause's object
            if clauses and start == after and not _is_reported(tokens, clauses[-1]):
                subject_span = _shared_subject(clauses, letters, before, is_finite)
                clause = replace(clause, subject=subject_span)
            else:
                clause = replace(clause, start=start, subject=(start, after + subject[1]))
        elif clauses or (before and not is_finite):
            continue
        clauses.append(clause)
    return clauses


def _shared_subject(clauses: list[_Clause], letters: str, before: str, is_finite: bool) -> Span | None:
    """After a relative clause, a verb goes back to the subject before it."""
    main = [clause for clause in clauses if letters[clause.start] not in "wk"]
    return (main[-1] if main and (before[-1:] != "c" or "," in before) else clauses[-1]).subject


def _is_reported(tokens: list[Token], clause: _Clause) -> bool:
    return tokens[clause.verb[1] - 1].lemma in (
        "say",
        "state",
        "think",
        "believe",
        "report",
        "feel",
        "realise",
        "realize",
        "notice",
    )


def _subject(before: str, *, is_first: bool) -> Span | None:
    """Within the letters since the last verb."""
    if is_first:
        # Past an opening phrase, and short of an aside between commas.
        if before.endswith(",") and (
            aside := re.search(rf"(?:\A|(?<=,))({_NOUNS}(?:[fp]{_NOUNS})*),[^,]*,\Z", before)
        ):
            return aside.span(1)
        opening = re.match(r"(?:[^dnjr][^,]*,|[^;]*;)*[cakq]*", before)
        start = opening.end() if opening else 0
    else:
        joint = max((each.end() for each in re.finditer(r"[k;w]|,c", before)), default=0)
        start = joint or max(
            (each.end() for each in re.finditer(r"[,c](?=a*(?:[dr]|[jn]+\Z))", before)), default=0
        )
        start = start or max((each.end() for each in re.finditer(r"[,c]", before)), default=0)
        if comma := re.match(r"[^dnjr][^,]*,", before[start:]) if start else None:
            start += comma.end()
    rest = before[start:].rstrip(",")
    if re.match(r"a*[dnjr]", rest) and (is_first or start):
        skipped = len(rest) - len(rest.lstrip("a"))
        return start + skipped, start + len(rest)
    last = _LAST_NOUNS.search(before)
    return last.span() if last else None
