"""People as hurried writers name them: by their initials, or in lower case after their post."""

import re
from collections.abc import Iterator

from narrative.expressions import one_of, one_word_of
from narrative.identifiers.capitals import is_like_a_name
from narrative.identifiers.kinds import Candidate, IdentifierKind
from narrative.identifiers.proper_names import DOES_AS_PEOPLE_DO, IsClinical
from narrative.sentences import is_proper

# In a text that is all in capitals, any short word would look like initials.
_POST = one_word_of("[Ss]ister [Nn]urse [Mm]atron [Dd]octor [Mm]idwife [Pp]harmacist [Pp]orter")
_TWO_LETTERS = r"(?!ID\b)[A-Z]\.? ?[A-Z]\b(?![-/&]\w)\.?"
_INITIALS = re.compile(
    one_of(
        rf"(?:[Pp]t|atient|\b{_POST}) (?P<of_someone>{_TWO_LETTERS})",
        r"\b(?:by|told|asked) (?P<with_stops>[A-Z]\. ?[A-Z]\.)(?!\w)",
    )
)
_AFTER_A_POST = re.compile(rf"\b{_POST} (?P<name>[a-z][a-z-]{{3,40}})\b(?!-)")
# A verb or a word of the trade can follow a post too, and no list has them all.
_ENDS_AS_WORDS_DO = re.compile(one_word_of("ed ly s load round ship ptor ator") + r"\Z")


def initials(text: str, is_clinical: IsClinical) -> Iterator[Candidate]:
    """Take a text and a test for clinical words, and yield the initials in "Pt JS" but not in "Pt BP low"."""
    for match in _INITIALS.finditer(text):
        group = match.lastgroup or 0
        letters = match[group].removesuffix(".")
        is_an_abbreviation = letters.isalpha() and is_clinical(letters)
        if not is_an_abbreviation or DOES_AS_PEOPLE_DO.match(text, match.end()):
            yield IdentifierKind.NAME, match.span(group)


def names_after_a_post(text: str, is_clinical: IsClinical) -> Iterator[Candidate]:
    """Take what `initials` does, and yield the name in "sister okafor"."""
    for match in _AFTER_A_POST.finditer(text):
        word = match["name"]
        if is_like_a_name(word, is_clinical) and (is_proper(word) or not _ENDS_AS_WORDS_DO.search(word)):
            yield IdentifierKind.NAME, match.span("name")
