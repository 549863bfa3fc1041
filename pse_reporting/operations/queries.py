"""The public face of `operations`: what can be read."""

from pse_reporting.operations.checklist import setup_checklist
from pse_reporting.operations.serving.metrics import server_metrics
from pse_reporting.operations.status import Status, is_ready, status

__all__ = ["Status", "is_ready", "server_metrics", "setup_checklist", "status"]
