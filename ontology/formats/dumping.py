"""Writing a taxonomy in the format that is asked for."""

from ontology.formats.obo_writing import write_obo
from ontology.formats.skos_writing import write_skos
from ontology.graph import Taxonomy
from ontology.tables import Writable
from ontology.taxonomy_csv import write_taxonomy

_WRITERS = {"csv": write_taxonomy, "obo": write_obo, "skos": write_skos}

FORMATS = tuple(_WRITERS)


def dump_taxonomy(out: Writable, taxonomy: Taxonomy, format: str) -> None:
    """Take a taxonomy and one of FORMATS, and write it to `out` for `load_taxonomy`. Returns nothing."""
    if format not in FORMATS:
        raise ValueError(f"The format must be one of {', '.join(FORMATS)}.")
    write = _WRITERS[format]
    write(out, taxonomy)
