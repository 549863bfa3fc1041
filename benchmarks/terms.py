"""Spearman's correlation with residents' ratings of every UMNSRS pair, for each method."""

import csv
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

from scipy.stats import spearmanr

from narrative import Dictionary, Embedder, Reader
from narrative.dictionary import starter_entries
from ontology import Axis, Term
from similarity.relatedness import METHODS, Key, Relatedness

MODEL = "Xenova/all-MiniLM-L6-v2"
AXIS = "MeSH"
RATINGS = {"similarity": "UMNSRS_sim_mesh.csv", "relatedness": "UMNSRS_rel_mesh.csv"}


def read_rows(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def read_mesh(path: Path, rated: Mapping[str, str]) -> tuple[Axis, dict[Key, float]]:
    """Each rated term under its heading's parents, with the heading as a synonym.

    Only the branches above them are kept, which changes no path. Lin's counts are of the whole tree.
    """
    names, places = {}, defaultdict(list)
    for row in read_rows(path, "\t"):
        names[row["mesh_tree_number"]] = row["mesh_name"]
        places[row["mesh_id"]].append(row["mesh_tree_number"])

    def above(place: str) -> list[str]:
        return [place[:end] for end, letter in enumerate(place) if letter == "." and place[:end] in names]

    sizes = Counter(code for place in names for code in (*above(place), place))
    terms, counts = {}, {}
    for label, heading in rated.items():
        own = places[heading]
        parents = tuple(sorted({parent for place in own for parent in above(place)[-1:]}))
        terms[label] = Term(label, label, parents, synonyms=tuple(names[place] for place in own[:1]))
        counts[AXIS, label] = float(max((sizes[place] for place in own), default=1))
        for code in (code for place in own for code in above(place)):
            terms[code] = Term(code, names[code], tuple(above(code)[-1:]))
            counts[AXIS, code] = sizes[code]
    return Axis(AXIS, terms.values()), counts


def run(data: Path) -> dict[str, float]:
    tasks = {task: read_rows(data / "terms" / name) for task, name in RATINGS.items()}
    rated = {
        row[f"Term{side}"]: row[f"MESH{side}"] for rows in tasks.values() for row in rows for side in "12"
    }
    axis, counts = read_mesh(data / "terms" / "mesh2015-tree-numbers.tsv", rated)
    taxonomy = {AXIS: axis}
    corpus = [row["transcription"] for row in read_rows(data / "narrative" / "mtsamples.csv")]
    reader = Reader(Dictionary(starter_entries()), Embedder(MODEL, download=True))
    relatedness = Relatedness.build(taxonomy, corpus, reader, counts=counts)

    results = {}
    for task, rows in tasks.items():
        scores = [relatedness.between(taxonomy, (AXIS, row["Term1"]), (AXIS, row["Term2"])) for row in rows]
        for method in METHODS:
            correlation = spearmanr([each[method] for each in scores], [float(row["Mean"]) for row in rows])
            name = task if method == "default" else f"{method.replace('-', '_')}_{task}"
            results[name] = round(float(correlation.statistic), 3)
    return results
