"""FHIR's JSON elements. Reading checks each type, so that a bad file's error says where it is wrong."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NoReturn

from ontology.questionnaires.checking import QuestionSetError

MAX_FILE_BYTES = 10_000_000

Json = dict[str, Any]

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MOST_DIGITS = 25
_LONGEST_QUOTED = 60


class Element:
    """A JSON object, with the `path` that leads to it. A part that is missing reads as empty."""

    def __init__(self, parts: object, path: str) -> None:
        """Take any parsed JSON. Raises `QuestionSetError` unless it is an object."""
        self.path = path
        if not isinstance(parts, dict):
            self.refuse("must be a JSON object")
        self._parts: Json = parts

    def has(self, name: str) -> bool:
        """Take a part's name, and return whether it is there."""
        return self._parts.get(name) is not None

    def text(self, name: str) -> str:
        """Take a part's name, and return its string."""
        text: str = self._part(name, str, "text") or ""
        if _UNSTORABLE.search(text):
            self.refuse("holds a character that cannot be stored", name)
        return text

    def flag(self, name: str) -> bool:
        """Take a part's name, and return its boolean."""
        return bool(self._part(name, bool, "true or false"))

    def number(self, name: str) -> str:
        """Take a part's name, and return its number as a plain decimal."""
        number = self._part(name, Decimal, "a number")
        if number is None or abs(number.adjusted()) > _MOST_DIGITS:
            self.refuse("must be a number of ordinary size", name)
        return format(number.normalize(), "f")

    def child(self, name: str) -> "Element":
        """Take a part's name, and return its object."""
        return Element(self._parts[name] if self.has(name) else {}, f"{self.path}.{name}")

    def children(self, name: str) -> list["Element"]:
        """Take a part's name, and return the objects in its list."""
        listed = self._part(name, list, "a list") or []
        return [Element(parts, f"{self.path}.{name}[{index}]") for index, parts in enumerate(listed)]

    def extensions(self, url: str) -> list["Element"]:
        """Take a URL, and return the extensions that have it."""
        return [extension for extension in self.children("extension") if extension.text("url") == url]

    def extension(self, url: str) -> "Element":
        """Take a URL, and return the first extension that has it, or else an empty one."""
        return next(iter(self.extensions(url)), Element({}, f"{self.path}.extension"))

    def refuse(self, problem: str, name: str = "") -> NoReturn:
        """Raise `QuestionSetError`, saying that this element or its named part has the problem."""
        where = f"{self.path}.{name}" if name else self.path
        raise QuestionSetError([f"{where} {problem}."])

    def _part(self, name: str, kind: type, kind_in_words: str) -> Any:
        if self.has(name) and not isinstance(self._parts[name], kind):
            self.refuse(f"must be {kind_in_words}", name)
        return self._parts.get(name)


def parse_resource(data: bytes) -> Element:
    """Take a file's bytes, and return its outermost element. Raises `QuestionSetError`."""
    if len(data) > MAX_FILE_BYTES:
        raise QuestionSetError([f"The file is over {MAX_FILE_BYTES // 10**6} MB. Split it."])
    try:
        parsed = json.loads(data, parse_int=Decimal, parse_float=Decimal)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise QuestionSetError([f"The file must be FHIR in JSON, and is not JSON at {where}."]) from None
    except UnicodeError:
        raise QuestionSetError(["The file must be FHIR in JSON, saved as UTF-8."]) from None
    except ArithmeticError:
        raise QuestionSetError(["The file holds a number that is far too large."]) from None
    except RecursionError:
        raise QuestionSetError(["The file is nested too deeply."]) from None
    resource_type = Element(parsed, "The file").text("resourceType")
    if resource_type not in ("Questionnaire", "Bundle"):
        raise QuestionSetError(["The file must be a FHIR Questionnaire, or a Bundle of them."])
    return Element(parsed, resource_type)


def quoted(text: str) -> str:
    """Take words from a file, and return them in quotation marks, cut short for a message."""
    return f"“{text[:_LONGEST_QUOTED]}…”" if len(text) > _LONGEST_QUOTED else f"“{text}”"


def without_blanks(parts: Mapping[str, Any]) -> Json:
    """Take an element's parts, and return those that are there. FHIR allows no empty string or list."""
    return {name: part for name, part in parts.items() if part not in (None, "", [], {})}
