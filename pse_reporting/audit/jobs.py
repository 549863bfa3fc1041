"""The public face of `audit`: its background work."""

from pse_reporting.audit.chain import seal

__all__ = ["seal"]
