"""Giving parsed terms their codes, and adding them to an axis."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from ontology.formats.parsed import FormatError, ParsedAxis, short_id
from ontology.formats.tidying import one_line, shortened, storable
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, Axis, AxisKind, Term
from ontology.text import fold

_DIGEST_LENGTH = 12


def merge_axis(stored: Axis, parsed: ParsedAxis) -> Axis:
    """Take an axis and what a file says of it, and return a new axis with the file's terms added or updated.

    Raises FormatError or TaxonomyError if they do not make an axis.
    """
    if parsed.kind not in ("", *AxisKind):
        raise FormatError(f"The kind of {stored.name} must be one of {', '.join(AxisKind)}.")
    codes = _codes_by_identifier(stored, parsed)
    replacements = _codes_of_replacements(stored, codes)
    # A file may still name a parent or a replacement by an identifier that it says was merged.
    codes_of_former_ids = {former_id: codes[kept] for former_id, kept in parsed.merged_into.items()}
    targets = codes_of_former_ids | codes

    terms = dict(stored.terms)
    for term in parsed.terms:
        if not parsed.is_own:
            term = _tidied(term)
        code = codes[term.code]
        before = terms.get(code) or Term(code, code)
        # A parent that the file does not define is in another ontology, which is never fetched.
        parents = [targets[parent] for parent in term.parents if parent in targets]
        replacement = _code_named(term.replaced_by, replacements) or targets.get(term.replaced_by, "")
        terms[code] = Term(
            code=code,
            label=shortened(storable(term.label), MAX_LABEL_LENGTH) or before.label,
            parents=tuple(dict.fromkeys(parents)),
            definition=storable(term.definition),
            synonyms=_list_items(term.synonyms),
            hint=storable(term.hint) or before.hint,
            solutions=_list_items(term.solutions) or before.solutions,
            retired=term.retired,
            replaced_by="" if replacement == code else replacement,
        )

    # What a file says of the term itself outranks another term's claim to have taken it over.
    settled_codes = {codes[term.code] for term in parsed.terms if not term.retired or term.replaced_by}
    for former_id, kept_code in codes_of_former_ids.items():
        code = _code_named(former_id, replacements)
        if code and code not in settled_codes and not terms[kept_code].retired:
            terms[code] = replace(terms[code], retired=True, replaced_by=kept_code)

    kind = AxisKind(parsed.kind or stored.kind)
    question = storable(parsed.question) or stored.question
    return Axis(stored.name, terms.values(), kind, question)


def _codes_by_identifier(stored: Axis, parsed: ParsedAxis) -> dict[str, str]:
    """An identifier's code is its short form, unless another term has the same."""
    short_codes = {term.code: _as_code(short_id(term.code)) for term in parsed.terms}
    uses = Counter(short_codes.values())
    # A stored code that differs only in letter case is the same term, and keeps its spelling.
    unclaimed = {fold(code): code for code in stored.terms if code not in uses}
    codes = {}
    for identifier, code in short_codes.items():
        full_code = _as_code(identifier)
        if uses[code] > 1 or full_code in stored.terms:
            code = full_code
        if not code:
            raise FormatError("A term has no identifier.")
        if code not in stored.terms:
            code = unclaimed.pop(fold(code), code)
        codes[identifier] = code
    _refuse_shared_codes(codes.values())
    return codes


def _refuse_shared_codes(codes: Iterable[str]) -> None:
    for code, count in Counter(codes).items():
        if count > 1:
            raise FormatError(f"Several terms would have the code “{code}”.")


def _codes_of_replacements(stored: Axis, codes: dict[str, str]) -> dict[str, str]:
    """Each way to name a replacement. A file often gives a short code where its terms have full addresses."""
    replacements = {_as_code(short_id(identifier)): code for identifier, code in codes.items()}
    for code in stored.terms:
        replacements[code] = code
    replacements.update(codes)
    return replacements


def _code_named(identifier: str, replacements: dict[str, str]) -> str:
    """Empty for an unknown term. An address ends in WT_3 where OBO writes WT:3."""
    for name in (identifier, short_id(identifier), identifier.replace(":", "_")):
        if name in replacements:
            return replacements[name]
    return ""


def _as_code(text: str) -> str:
    code = _as_list_item(text)
    if len(code) <= MAX_CODE_LENGTH:
        return code
    # The digest keeps long codes apart, and the same from one import to the next.
    ending = "-" + sha256(code.encode()).hexdigest()[:_DIGEST_LENGTH]
    return code[: MAX_CODE_LENGTH - len(ending)] + ending


def _tidied(term: Term) -> Term:
    """Order means nothing in a foreign file, so sorting makes every format of a release agree."""
    return replace(
        term,
        label=one_line(term.label),
        parents=tuple(sorted(term.parents)),
        definition=unicodedata.normalize("NFC", term.definition).strip(),
        synonyms=tuple(sorted(one_line(synonym) for synonym in term.synonyms)),
        replaced_by=term.replaced_by.strip() if term.retired else "",
    )


def _list_items(texts: Iterable[str]) -> tuple[str, ...]:
    items = [_as_list_item(text) for text in texts]
    return tuple(dict.fromkeys(item for item in items if item))


def _as_list_item(text: str) -> str:
    """A semicolon would split it in a CSV file's list."""
    return storable(text).replace(";", ",")
