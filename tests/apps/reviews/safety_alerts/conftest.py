"""One alert about bed rails."""

import pytest

from pse_reporting.reviews.models import SafetyAlert
from pse_reporting.reviews.safety_alerts.keeping import add_alert


@pytest.fixture
def alert(cast, term):
    text = "Falls over bed rails\nA confused patient may climb over raised bed rails and fall."
    added = SafetyAlert(text=text, names=["Sleepwell 9"])
    add_alert(officer=cast.officer, alert=added, terms=[term("ST13")], confirmed=False)
    return added
