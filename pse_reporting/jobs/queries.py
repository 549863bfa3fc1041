"""The public face of `jobs`: what can be read."""

from pse_reporting.jobs.counters import value

__all__ = ["value"]
