"""Spearman's correlation with residents' ratings of every UMNSRS pair, for each method."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from scipy.stats import spearmanr

from benchmarks.harness.figures import Figures
from benchmarks.harness.reference_data import Row, rows_of
from narrative import Dictionary, Embedder, Reader
from narrative.dictionary import starter_entries
from ontology import Axis, Term
from similarity.relatedness import METHODS, Key, Relatedness

MODEL = "Xenova/all-MiniLM-L6-v2"
AXIS = "MeSH"
RATINGS_FILES = {"similarity": "UMNSRS_sim_mesh.csv", "relatedness": "UMNSRS_rel_mesh.csv"}


class MeshTree:
    """MeSH's tree, in which a heading has a place for each of its tree numbers, such as "C04.557.337"."""

    def __init__(self, path: Path) -> None:
        self.name_by_place: dict[str, str] = {}
        self.places_by_heading: dict[str, list[str]] = defaultdict(list)
        for row in rows_of(path, delimiter="\t"):
            place = row["mesh_tree_number"]
            self.name_by_place[place] = row["mesh_name"]
            self.places_by_heading[row["mesh_id"]].append(place)

        self.branch_sizes = Counter[str]()
        for place in self.name_by_place:
            self.branch_sizes.update([*self.ancestors(place), place])

    def ancestors(self, place: str) -> list[str]:
        """The places above this one, from the top down."""
        steps = place.split(".")
        prefixes = [".".join(steps[:depth]) for depth in range(1, len(steps))]
        return [prefix for prefix in prefixes if prefix in self.name_by_place]

    def parents(self, places: Iterable[str]) -> tuple[str, ...]:
        parents = set()
        for place in places:
            ancestors = self.ancestors(place)
            if ancestors:
                parents.add(ancestors[-1])
        return tuple(sorted(parents))


def run(data: Path) -> Figures:
    pairs_by_task = {task: rows_of(data / "terms" / name) for task, name in RATINGS_FILES.items()}
    tree = MeshTree(data / "terms" / "mesh2015-tree-numbers.tsv")
    axis, counts = _axis_of_rated_terms(tree, _heading_by_label(pairs_by_task.values()))
    taxonomy = {AXIS: axis}

    corpus = [row["transcription"] for row in rows_of(data / "narrative" / "mtsamples.csv")]
    reader = Reader(Dictionary(starter_entries()), Embedder(MODEL, download=True))
    relatedness = Relatedness.build(taxonomy, corpus, reader, counts=counts)

    figures = {}
    for task, pairs in pairs_by_task.items():
        ratings = [float(pair["Mean"]) for pair in pairs]
        scores = []
        for pair in pairs:
            scores.append(relatedness.between(taxonomy, (AXIS, pair["Term1"]), (AXIS, pair["Term2"])))
        for method in METHODS:
            correlation = spearmanr([by_method[method] for by_method in scores], ratings)
            figures[_figure_name(method, task)] = round(float(correlation.statistic), 3)
    return figures


def _figure_name(method: str, task: str) -> str:
    if method == "default":
        return task
    return f"{method.replace('-', '_')}_{task}"


def _heading_by_label(tasks: Iterable[list[Row]]) -> dict[str, str]:
    headings = {}
    for pairs in tasks:
        for pair in pairs:
            headings[pair["Term1"]] = pair["MESH1"]
            headings[pair["Term2"]] = pair["MESH2"]
    return headings


def _axis_of_rated_terms(
    tree: MeshTree, heading_by_label: Mapping[str, str]
) -> tuple[Axis, dict[Key, float]]:
    """Put each rated term under its heading's parents, with the heading's name as a synonym.

    Only the branches above them are kept, which changes no path. Lin's counts are of the whole tree.
    """
    terms = {}
    counts: dict[Key, float] = {}
    for label, heading in heading_by_label.items():
        places = tree.places_by_heading[heading]
        synonyms = (tree.name_by_place[places[0]],) if places else ()
        terms[label] = Term(label, label, tree.parents(places), synonyms=synonyms)
        counts[AXIS, label] = float(max((tree.branch_sizes[place] for place in places), default=1))
        for place in places:
            for ancestor in tree.ancestors(place):
                terms[ancestor] = Term(ancestor, tree.name_by_place[ancestor], tree.parents([ancestor]))
                counts[AXIS, ancestor] = tree.branch_sizes[ancestor]
    return Axis(AXIS, terms.values()), counts
