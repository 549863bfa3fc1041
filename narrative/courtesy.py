"""Telling a bare "thank you" from anything that might be news.

Only the phrases listed here are known to say nothing. Any other word, number or question mark is news.
"""

import re

_THANKS = [
    "thank you",
    "thankyou",
    "thanks",
    "thx",
    "cheers",
    "ta",
    "much appreciated",
    "appreciate it",
    "appreciate that",
]
_PLEASANTRIES = [
    "hi",
    "hello",
    "ok",
    "okay",
    "noted",
    "great",
    "lovely",
    "brilliant",
    "that's great",
    "that is great",
    "good to know",
    "good to hear",
    "glad to hear it",
    "many",
    "very much",
    "so much",
    "a lot",
    "all",
    "everyone",
    "i",
    "really",
    "for letting me know",
    "for getting back to me",
    "for looking into it",
    "for looking into this",
    "for sorting it",
    "for sorting this",
    "for listening",
    "for the update",
    "for the feedback",
    "for the reply",
    "for your reply",
    "for your help",
    "kind regards",
    "best wishes",
]
_LONGEST_THANKS = 200
_MARKS_THAT_SAY_NOTHING = re.compile(r"[\s.,!\-👍🙏🙂😊]+")


def _any_of(phrases: list[str]) -> str:
    return "(?:" + "|".join(re.escape(phrase) + " " for phrase in phrases) + ")"


_BARE_THANKS = re.compile(f"{_any_of(_PLEASANTRIES)}*{_any_of(_THANKS)}{_any_of(_THANKS + _PLEASANTRIES)}*")


def is_only_thanks(text: str) -> bool:
    if len(text) > _LONGEST_THANKS:
        return False
    plain = text.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    spaced = _MARKS_THAT_SAY_NOTHING.sub(" ", plain).strip() + " "
    return bool(_BARE_THANKS.fullmatch(spaced))
