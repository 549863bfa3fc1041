"""Telling a taxonomy file's format from its content, and reading it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePath

from ontology.formats.merging import merge_axis
from ontology.formats.obo import read_obo
from ontology.formats.obo_graphs import read_obo_graphs
from ontology.formats.parsed import FormatError, OtherFormatError, ParsedAxis
from ontology.formats.rdf import read_rdf_xml, read_turtle
from ontology.formats.tidying import one_line, shortened, storable
from ontology.graph import MAX_CODE_LENGTH, Axis, Taxonomy, TaxonomyError
from ontology.tables import Source, TableFile, refusal
from ontology.tables.not_tables import NotATableError, is_web_page, other_kind_of_file, start_of
from ontology.taxonomy_csv import no_terms, read_taxonomy_table, with_table_merged
from ontology.text import squash

_Parser = Callable[[str], list[ParsedAxis]]

_LEADING_COMMENTS = re.compile(r"(?:\s+|[#!][^\r\n]*)*+")
# How a file of each format starts, after any comments. Whatever starts otherwise is taken for CSV.
_OPENINGS: dict[_Parser, str] = {
    read_rdf_xml: r"<[?!]|<[\w:.-]+\s+[\w:.-]+\s*=|<[\w.-]+>",
    read_turtle: r"@(?:prefix|base)\b|(?i:prefix\s+\S*:|base)\s*<|<[^<>\s]*>\s*(?:<|a\s)",
    read_obo_graphs: r'(?:(?://|```).*\n)?\{\s*["}]|\[\s*[\[{]',
    read_obo: r"(?i)format-version\s*:|\[(?:Term|Typedef)\]|[\w-]+:(?s:.*)[\r\n][ \t]*\[Term\]\s",
}
_FORMATS_READ = "CSV, Excel, OBO, OBO Graphs JSON, or OWL or SKOS in RDF/XML or Turtle"
_FILE_SUFFIX = re.compile(r"\.(?:owl|obo|json|rdf|ttl)$")


def load_taxonomy(
    data: Source, onto: Taxonomy | None = None, axis: str | None = None, file_name: str = ""
) -> Taxonomy:
    """Take a file in any format, and return a copy of `onto` with its terms added or updated.

    What the file leaves out is kept. `axis` names the axis of a foreign file, and picks one from a file that
    has axes of its own. `file_name` names an axis that nothing else does. A bad file raises TableError.
    """
    merge_onto = parse_taxonomy(data, axis, file_name)
    return merge_onto(onto or {})


def parse_taxonomy(
    data: Source, axis: str | None = None, file_name: str = ""
) -> Callable[[Taxonomy], Taxonomy]:
    """Take a file as `load_taxonomy` does, and return the function that merges its terms onto a taxonomy.

    Parsing is the slow half, so a caller that must hold a lock for the merge can parse first.
    """
    file = TableFile.of(data)
    text = "" if file.is_workbook else file.text
    body = _LEADING_COMMENTS.sub("", text, count=1)
    parse = None if is_web_page(text) else _parser_for(body)
    if parse is None and other_kind_of_file(body):
        raise NotATableError(body, _FORMATS_READ)
    if parse is None:
        try:
            return partial(with_table_merged, read_taxonomy_table(file, axis), axis)
        except NotATableError:
            raise NotATableError(text, _FORMATS_READ) from None

    with _refusing_faults():
        try:
            parsed_axes = _wanted_axes(parse(text), axis)
        except OtherFormatError as error:
            raise refusal(f"{error} It starts “{start_of(body)}”. Save it as {_FORMATS_READ}.") from None
        named_axes = [(_axis_name(parsed, axis, file_name), parsed) for parsed in parsed_axes]
    return partial(_with_axes_merged, named_axes)


def _with_axes_merged(named_axes: list[tuple[str, ParsedAxis]], onto: Taxonomy) -> Taxonomy:
    taxonomy = dict(onto)
    spellings = {squash(name): name for name in taxonomy}
    with _refusing_faults():
        for written, parsed in named_axes:
            name = written if written in taxonomy else spellings.get(squash(written), written)
            stored = taxonomy.get(name) or Axis(name, [])
            taxonomy[name] = merge_axis(stored, parsed)
    return taxonomy


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except (FormatError, TaxonomyError) as error:
        raise refusal(storable(str(error))) from None


def _parser_for(body: str) -> _Parser | None:
    for parser, opening in _OPENINGS.items():
        if re.match(opening, body):
            return parser
    return None


def _wanted_axes(parsed_axes: list[ParsedAxis], axis: str | None) -> list[ParsedAxis]:
    wanted = parsed_axes
    if axis:
        wanted = [parsed for parsed in wanted if not parsed.is_own or squash(parsed.name) == squash(axis)]
    if not wanted:
        raise no_terms(axis)
    if not any(parsed.terms or parsed.is_own for parsed in wanted):
        raise no_terms(axis=None)
    return wanted


def _axis_name(parsed: ParsedAxis, axis: str | None, file_name: str) -> str:
    if parsed.is_own:
        name = parsed.name
    else:
        title = _FILE_SUFFIX.sub("", parsed.name)
        name = one_line(axis or "") or one_line(title) or one_line(PurePath(file_name).stem)
    if not name:
        raise FormatError("The file does not name its axis. Give the axis a name.")
    return shortened(storable(name), MAX_CODE_LENGTH)
