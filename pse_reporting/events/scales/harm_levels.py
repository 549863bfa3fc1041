"""What a hospital calls each grade of harm, and how it defines it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

STANDARD_NAMES = {
    "none": "No harm",
    "mild": "Mild harm",
    "moderate": "Moderate harm",
    "severe": "Severe harm",
    "death": "Death",
    "unknown": "Harm not known",
}
_STANDARD_DEFINITIONS = {
    "none": "Nobody was hurt or distressed.",
    "mild": "It needed no more than first aid, minor treatment or extra checks.",
    "moderate": "It needed more treatment or a longer stay, but should not last.",
    "severe": "It is likely to be permanent, or needed life-saving treatment.",
    "death": "Someone died, and this may have played a part.",
    "unknown": "It is too soon to say, or you do not know.",
}


@dataclass(frozen=True)
class HarmLevel:
    grade: str
    name: str
    definition: str = ""

    @property
    def standard_name(self) -> str:
        return STANDARD_NAMES[self.grade]

    @property
    def meaning(self) -> str:
        """The hospital's own definition, or else the standard one."""
        return self.definition or _STANDARD_DEFINITIONS[self.grade]

    @property
    def is_renamed(self) -> bool:
        return self.name != self.standard_name

    @property
    def in_a_sentence(self) -> str:
        """Words that can follow "with": "low harm" for "Low harm", and "“Level 2” harm" for "Level 2"."""
        if self.grade == "unknown" and not self.is_renamed:
            return "unknown harm"
        first_word, *other_words = self.name.split()
        ends_in_a_noun = self.name.casefold().endswith(("harm", "injury", "death"))
        if not ends_in_a_noun:
            return f"“{self.name}” harm"
        if first_word.istitle():
            first_word = first_word.lower()
        return " ".join([first_word, *other_words])


def levels_from(stored: Mapping[str, Any]) -> dict[str, HarmLevel]:
    """By grade, the mildest first. A grade that is not stored has its standard name."""
    levels = {}
    for grade, standard_name in STANDARD_NAMES.items():
        if grade in stored:
            levels[grade] = HarmLevel(**stored[grade])
        else:
            levels[grade] = HarmLevel(grade, standard_name)
    return levels


def as_stored(levels: Mapping[str, HarmLevel]) -> dict[str, Any]:
    return {grade: asdict(level) for grade, level in levels.items()}
