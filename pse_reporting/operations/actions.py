"""The public face of `operations`: what can be done."""

from pse_reporting.operations.serving.metrics import count_request

__all__ = ["count_request"]
