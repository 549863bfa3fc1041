"""Reading a file of shared lessons. It comes from outside, so all of it is checked before any is used."""

import json
import re
from collections import Counter
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from typing import Any, NoReturn

from jsonschema import Draft202012Validator, ValidationError

from ontology.tables import TableError, TableFile, refusal
from patterns.fixes import Verdict
from pse_reporting.limits import SHARED_LESSONS_BYTES
from pse_reporting.matching.libraries.models import OutsideAction, OutsideCase

FORMAT = "pse-reporting-lessons"
VERSION = 1

_OPENS_AN_OBJECT = re.compile(r'\s*\{\s*("|\}|$)')
# No database stores these.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_FAULTS = {
    "type": "is the wrong kind of value",
    "enum": "is not one of the values that the format allows",
    "minLength": "is empty",
    "minItems": "is empty",
    "maxLength": "is too long",
    "maxItems": "has too many items",
    "minimum": "is too small",
    "maximum": "is too large",
}


@dataclass(frozen=True)
class SharedLessons:
    source: str
    terms_of_use: str
    cases: list[OutsideCase]


def is_a_lessons_file(file: TableFile) -> bool:
    """Whether it is JSON and not a spreadsheet. It may still be damaged."""
    return not file.is_workbook and bool(_OPENS_AN_OBJECT.match(file.text))


def read_lessons_file(file: TableFile) -> SharedLessons:
    """Raises TableError unless all of it is sound."""
    if len(file.data) > SHARED_LESSONS_BYTES:
        raise refusal(f"A file of lessons can be at most {SHARED_LESSONS_BYTES // 10**6} MB.")
    if not file.is_unicode:
        raise _damaged("it is not in Unicode")
    document = _parsed(file.text)
    _check_version(document)
    fault = next(_validator().iter_errors(document), None)
    if fault:
        raise _damaged(_in_words(fault))
    _check_ids(document["lessons"])
    cases = [_as_case(lesson) for lesson in document["lessons"]]
    return SharedLessons(document["source"], document.get("terms_of_use", ""), cases)


def _parsed(text: str) -> dict[str, Any]:
    try:
        document: dict[str, Any] = json.loads(text, parse_constant=_refuse_constant)
        has_unstorable_text = _has_unstorable_text(document)
    except json.JSONDecodeError as error:
        raise _damaged(f"it is cut short or is not JSON, at line {error.lineno:,}") from None
    except (RecursionError, ValueError):
        raise _damaged("it has a number or a nesting that the format does not allow") from None
    if has_unstorable_text:
        raise _damaged("it has characters that are not text")
    return document


def _has_unstorable_text(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_has_unstorable_text, value.values()))
    if isinstance(value, list):
        return any(map(_has_unstorable_text, value))
    return isinstance(value, str) and bool(_UNSTORABLE.search(value))


def _refuse_constant(name: str) -> NoReturn:
    """Python would take NaN and Infinity, which are not JSON."""
    raise ValueError(name)


def _check_version(document: dict[str, Any]) -> None:
    if document.get("format") != FORMAT:
        raise refusal("This JSON file is not a file of shared lessons. Load one of those, or a spreadsheet.")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise refusal("A newer release wrote this file of lessons. Upgrade first.")


@cache
def _validator() -> Draft202012Validator:
    schema = files(__package__) / f"lessons-{VERSION}.schema.json"
    return Draft202012Validator(json.loads(schema.read_bytes()))


def _in_words(fault: ValidationError) -> str:
    """The library's own message quotes the value, which may be huge."""
    place = fault.json_path.removeprefix("$").removeprefix(".") or "the file"
    if fault.validator in ("required", "dependentRequired"):
        return f"in {place}, {fault.message}"
    return f"{place} {_FAULTS.get(str(fault.validator), 'is not as the format has it')}"


def _check_ids(lessons: list[dict[str, Any]]) -> None:
    [(commonest, count)] = Counter(lesson["id"] for lesson in lessons).most_common(1)
    if count > 1:
        raise _damaged(f"more than one lesson has the id “{commonest}”")


def _as_case(lesson: dict[str, Any]) -> OutsideCase:
    return OutsideCase(
        reference=lesson["id"],
        year=int(lesson["year"]) if "year" in lesson else None,
        title=" ".join(lesson["title"].split()),
        what_happened=lesson["what_happened"],
        what_helped=lesson["what_helped"],
        credit=lesson.get("credit", ""),
        actions=[_checked_action(action, lesson["id"]) for action in lesson.get("actions", [])],
        categories=[[term["axis"], _names_of(term)] for term in lesson.get("terms", [])],
    )


def _names_of(term: dict[str, Any]) -> list[str]:
    """The most exact first."""
    codes = [term["code"]] if "code" in term else []
    return [term["label"], *codes, *term.get("classes", []), *term.get("broader", [])]


def _checked_action(given: dict[str, Any], lesson_id: str) -> dict[str, Any]:
    """A later release may add keys without a new version, so unknown ones are passed over."""
    known = {field.name: given[field.name] for field in fields(OutsideAction) if field.name in given}
    if not _effect_adds_up(OutsideAction(**known)):
        raise _damaged(f"an action of lesson “{lesson_id}” has a verdict or figures that do not agree")
    return known


def _effect_adds_up(action: OutsideAction) -> bool:
    """The figures are rounded, so an end of the interval may be exactly 1 under any verdict."""
    if action.verdict and action.state != OutsideAction.DONE:
        return False
    if action.ratio is None or action.low is None or action.high is None:
        return action.verdict in (None, Verdict.TOO_EARLY)
    agrees_with = {
        Verdict.FEWER.value: action.high <= 1,
        Verdict.MORE.value: action.low >= 1,
        Verdict.NO_CLEAR_CHANGE.value: action.low <= 1 <= action.high,
    }
    return action.low <= action.ratio <= action.high and agrees_with.get(action.verdict or "", False)


def _damaged(why: str) -> TableError:
    return refusal(f"This file of lessons is damaged: {why}. Ask its source for a new copy.")
