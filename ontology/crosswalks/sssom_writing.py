"""Writing correspondences as SSSOM/TSV."""

import csv
import io
from collections.abc import Iterable
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

import yaml

from ontology.crosswalks.correspondences import KNOWN_PREFIXES, Correspondence
from ontology.graph import Taxonomy
from ontology.tables import Writable, write_table

WRITTEN_COLUMNS = (
    "subject_id",
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "author_label",
)


def write_sssom(out: Writable, correspondences: Iterable[Correspondence], taxonomy: Taxonomy) -> None:
    """Take correspondences and the taxonomy of their terms, and write them to `out`. Returns nothing."""
    prefix_of = {base: prefix for prefix, base in KNOWN_PREFIXES.items()}
    rows = []
    for correspondence in correspondences:
        if correspondence.system not in prefix_of:
            other_schemes = len(prefix_of) - len(KNOWN_PREFIXES)
            prefix_of[correspondence.system] = f"SCHEME{other_schemes + 1}"
        rows.append(_row(correspondence, prefix_of[correspondence.system], taxonomy))
    _write_metadata(out, prefix_of, rows)
    _write_rows(out, rows)


def _row(correspondence: Correspondence, prefix: str, taxonomy: Taxonomy) -> list[str]:
    term = taxonomy[correspondence.axis].terms[correspondence.code]
    return [
        f"PSE:{quote(correspondence.axis, safe='')}/{quote(term.code, safe='')}",
        term.label,
        f"skos:{correspondence.match}",
        f"{prefix}:{quote(correspondence.target, safe='/:')}",
        correspondence.target_label,
        "semapv:UnspecifiedMatching",  # We keep who labelled a match, but not how.
        correspondence.source,
    ]


def _write_metadata(out: Writable, prefix_of: dict[str, str], rows: list[list[str]]) -> None:
    metadata = {
        "curie_map": {prefix: base for base, prefix in prefix_of.items()},
        "mapping_set_id": uuid5(NAMESPACE_URL, repr((prefix_of, rows))).urn,
        "license": "https://w3id.org/sssom/license/unspecified",
    }
    for line in yaml.safe_dump(metadata, sort_keys=False).splitlines():
        out.write(f"#{line}\n")


def _write_rows(out: Writable, rows: list[list[str]]) -> None:
    """They pass through `write_table`, which keeps a spreadsheet from running a label as a formula."""
    as_csv = io.StringIO(newline="")
    write_table(as_csv, WRITTEN_COLUMNS, rows)
    as_csv.seek(0)
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerows(csv.reader(as_csv))
