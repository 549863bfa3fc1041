"""The list of safety alerts, with how far the reader's units have got with each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pse_reporting.accounts.models import User
from pse_reporting.reviews.safety_alerts.flagging import flags_seen_by
from pse_reporting.reviews.safety_alerts.models import SafetyAlert
from pse_reporting.reviews.unit_requests.listing import Answers, requests_visible_to


@dataclass(frozen=True)
class ListedAlert:
    alert: SafetyAlert
    answers: Answers
    flagged_count: int


def as_listed(reader: User, alerts: Sequence[SafetyAlert]) -> list[ListedAlert]:
    """It takes the same few queries however many they are."""
    requests_by_alert = defaultdict(list)
    for request in requests_visible_to(reader).filter(safety_alert__in=alerts).select_related("unit"):
        requests_by_alert[request.safety_alert_id].append(request)
    flags = flags_seen_by(reader).filter(safety_alert__in=alerts, is_dismissed=False)
    flagged_counts = Counter(flags.values_list("safety_alert", flat=True))
    return [
        ListedAlert(alert, Answers(requests_by_alert[alert.pk]), flagged_counts[alert.pk]) for alert in alerts
    ]
