"""The public face of `jobs`: what can be read."""

from pse_reporting.jobs.counters import lock, value

__all__ = ["lock", "value"]
