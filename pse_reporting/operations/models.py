"""`Retention` belongs to `privacy`. Django loads it from here, since it is stored under this app's label."""

from pse_reporting.privacy.models import Retention

__all__ = ["Retention"]
