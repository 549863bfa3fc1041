"""The public face of `exchange.libraries`: what can be done."""

from pse_reporting.exchange.libraries.loading import load_library

__all__ = ["load_library"]
