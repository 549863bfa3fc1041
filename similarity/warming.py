"""Compiling the loops before the first real search needs them."""

import numpy as np

from ontology import Axis, Term
from similarity.measures import Measure
from similarity.ranking import Case, CaseBase
from similarity.texts import Text


def compile_kernels() -> None:
    """Search one made-up case in every way. It takes seconds on a new installation, and is cached on disk."""
    taxonomy = {"Axis": Axis("Axis", [Term("T", "Term")])}
    case = Case({"Axis": ["T"]}, text=Text(np.ones(1, np.uint32), np.ones(2, np.int8)))
    cases = CaseBase.of(taxonomy, [case])
    for measure in Measure:
        cases.search(case, measure=measure).top()
