"""Term graphs, the files that hold them, crosswalks to other schemes, and the starter taxonomy."""

from ontology.graph import Axis, AxisKind, Tags, Taxonomy, TaxonomyError, Term
from ontology.taxonomy_csv import read_taxonomy, starter_taxonomy, write_taxonomy

__all__ = [
    "Axis",
    "AxisKind",
    "Tags",
    "Taxonomy",
    "TaxonomyError",
    "Term",
    "read_taxonomy",
    "starter_taxonomy",
    "write_taxonomy",
]
