"""The public face of `matching.search`: its background work."""

from pse_reporting.matching.search.index import tidy_own_index
from pse_reporting.matching.search.matrices import update_matrices
from pse_reporting.matching.search.rescoring import rescore_votes

__all__ = ["rescore_votes", "tidy_own_index", "update_matrices"]
