"""Reading a taxonomy from CSV, OBO, OBO Graphs, OWL or SKOS, and writing one."""

from ontology.formats.dumping import FORMATS, dump_taxonomy
from ontology.formats.loading import load_taxonomy, parse_taxonomy

__all__ = ["FORMATS", "dump_taxonomy", "load_taxonomy", "parse_taxonomy"]
