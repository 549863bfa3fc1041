"""The public face of `matching.libraries`: its background work."""

from pse_reporting.matching.libraries.reading import read_libraries

__all__ = ["read_libraries"]
