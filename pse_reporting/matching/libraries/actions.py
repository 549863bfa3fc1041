"""The public face of `matching.libraries`: what can be done. `exchange.libraries` loads their files."""

from pse_reporting.matching.libraries.keeping import describe_library, remove_library

__all__ = ["describe_library", "remove_library"]
