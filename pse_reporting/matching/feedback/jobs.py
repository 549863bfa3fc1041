"""The public face of `matching.feedback`: its background work."""

from pse_reporting.matching.feedback.learning import update_weights

__all__ = ["update_weights"]
