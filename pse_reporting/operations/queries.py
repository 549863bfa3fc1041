"""The public face of `operations`: what can be read."""

from pse_reporting.operations.status import status

__all__ = ["status"]
