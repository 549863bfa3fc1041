"""The public face of `matching.search`: its background work."""

from pse_reporting.matching.search.matrices import update_matrices

__all__ = ["update_matrices"]
