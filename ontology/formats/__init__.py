"""Reading a taxonomy from any supported format, and writing one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePath

from ontology.formats.obo import read_obo, write_obo
from ontology.formats.obo_graphs import read_obo_graphs
from ontology.formats.parsed import Draft, FormatError, short_id
from ontology.formats.rdf import read_rdf_xml, read_turtle, write_skos
from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, Axis, AxisKind, Taxonomy, TaxonomyError, Term
from ontology.tables import Problem, TableError, Writable, decode
from ontology.taxonomy_csv import read_taxonomy, write_taxonomy
from ontology.text import fold, squash

FORMATS = ("csv", "obo", "skos")

_WRITERS = {"csv": write_taxonomy, "obo": write_obo, "skos": write_skos}
_COMMENTS = re.compile(r"(?:\s+|[#!][^\r\n]*)*+")
_OPENINGS = (
    (r"<[?!]|<[\w:.-]+\s+[\w:.-]+\s*=|<[\w.-]+>", read_rdf_xml),
    (r"@(?:prefix|base)\b|(?i:prefix\s+\S*:|base)\s*<|<[^<>\s]*>\s*(?:<|a\s)", read_turtle),
    (r'(?:(?://|```).*\n)?\{\s*["}]|\[\s*[\[{]', read_obo_graphs),
    (r"(?i)format-version\s*:|\[(?:Term|Typedef)\]|[\w-]+:(?s:.*)[\r\n][ \t]*\[Term\]\s", read_obo),
)


def load_taxonomy(
    data: bytes, onto: Taxonomy | None = None, axis: str | None = None, file_name: str = ""
) -> Taxonomy:
    """Read terms, and add them to or update them in `onto`. What the file leaves out is kept.

    `axis` names the axis of a foreign file, and picks one from a file that has axes of its own.
    """
    text = decode(data).replace("\0", "")
    reader = _reader(text)
    if reader is None:
        return read_taxonomy(data, onto, axis)
    taxonomy = dict(onto or {})
    spelling = {squash(name): name for name in taxonomy}
    try:
        drafts = [d for d in reader(text) if not (axis and d.own) or squash(d.name) == squash(axis or "")]
        if not any(draft.terms or draft.own for draft in drafts):
            raise FormatError(f"The file has no terms{f' of “{axis}”' if axis and not drafts else ''}.")
        for draft in drafts:
            name = _name(draft, axis, file_name)
            name = name if name in taxonomy else spelling.get(squash(name), name)
            taxonomy[name] = _merge(taxonomy.get(name) or Axis(name, []), draft)
    except (FormatError, TaxonomyError) as error:
        raise TableError([Problem(None, "", _storable(str(error)))]) from None
    return taxonomy


def dump_taxonomy(out: Writable, taxonomy: Taxonomy, format: str) -> None:
    if format not in FORMATS:
        raise ValueError(f"The format must be one of {', '.join(FORMATS)}.")
    _WRITERS[format](out, taxonomy)


def _reader(text: str) -> Callable[[str], list[Draft]] | None:
    body = _COMMENTS.sub("", text, count=1)
    return next((reader for opening, reader in _OPENINGS if re.match(opening, body)), None)


def _name(draft: Draft, axis: str | None, file_name: str) -> str:
    title = re.sub(r"\.(?:owl|obo|json|rdf|ttl)$", "", draft.name)
    for name in [draft.name] if draft.own else map(_line, (axis or "", title, PurePath(file_name).stem)):
        if name:
            return _shorten(_storable(name), MAX_CODE_LENGTH)
    raise FormatError("The file does not name its axis. Give the axis a name.")


def _merge(axis: Axis, draft: Draft) -> Axis:
    if draft.kind not in ("", *AxisKind):
        raise FormatError(f"The kind of {axis.name} must be one of {', '.join(AxisKind)}.")
    codes = _codes(axis, draft)
    # A replacement is often given as a short code where the terms have full addresses.
    replacements = {_code(short_id(identifier)): code for identifier, code in codes.items()}
    replacements |= {code: code for code in axis.terms} | codes
    terms = dict(axis.terms)
    for term in draft.terms:
        code = codes[term.code]
        stored = terms.get(code) or Term(code, code)
        term = term if draft.own else _tidy(term)
        replacement = replacements.get(term.replaced_by) or replacements.get(short_id(term.replaced_by), "")
        terms[code] = Term(
            code=code,
            label=_shorten(_storable(term.label), MAX_LABEL_LENGTH) or stored.label,
            parents=tuple(dict.fromkeys(codes[parent] for parent in term.parents if parent in codes)),
            definition=_storable(term.definition),
            synonyms=_items(term.synonyms),
            hint=_storable(term.hint) or stored.hint,
            solutions=_items(term.solutions) or stored.solutions,
            retired=term.retired,
            replaced_by="" if replacement == code else replacement,
        )
    kind = AxisKind(draft.kind or axis.kind)
    return Axis(axis.name, terms.values(), kind, _storable(draft.question) or axis.question)


def _codes(axis: Axis, draft: Draft) -> dict[str, str]:
    """A code for each identifier: its short form, unless another term has the same."""
    short = {term.code: _code(short_id(term.code)) for term in draft.terms}
    uses = Counter(short.values())
    stored = {fold(code): code for code in axis.terms if code not in uses}
    codes = {}
    for identifier, code in short.items():
        if uses[code] > 1 or _code(identifier) in axis.terms:
            code = _code(identifier)
        if not code:
            raise FormatError("A term has no identifier.")
        codes[identifier] = code if code in axis.terms else stored.pop(fold(code), code)
    for code, count in Counter(codes.values()).items():
        if count > 1:
            raise FormatError(f"Several terms would have the code “{code}”.")
    return codes


def _code(text: str) -> str:
    code = _storable(text).replace(";", ",")
    if len(code) <= MAX_CODE_LENGTH:
        return code
    # The digest keeps long codes apart, and the same from one import to the next.
    return f"{code[: MAX_CODE_LENGTH - 13]}-{sha256(code.encode()).hexdigest()[:12]}"


def _tidy(term: Term) -> Term:
    """Order means nothing in a foreign file, so sorting makes every format of a release agree."""
    return replace(
        term,
        label=_line(term.label),
        parents=tuple(sorted(term.parents)),
        definition=unicodedata.normalize("NFC", term.definition).strip(),
        synonyms=tuple(sorted(map(_line, term.synonyms))),
        replaced_by=term.replaced_by.strip() if term.retired else "",
    )


def _items(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (_storable(text).replace(";", ",") for text in texts))))


def _line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _storable(text)).split())


def _storable(text: str) -> str:
    """Escapes can spell NUL or half a surrogate pair, which a database refuses."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
