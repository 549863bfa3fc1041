"""The redaction page, as an officer uses it."""

import html
import re

from django.utils.html import strip_tags

_TICK = re.compile(r'name="ticked"\s+value="(\w+)"\s*(checked)?>(.*?)</label>', re.DOTALL)


def words_of(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


class RedactionPage:
    def __init__(self, client, event, phrases):
        self.client = client
        self.path = f"/events/{event.pk}/redact/"
        self.phrases = phrases
        self._send({})

    def remove(self, ticked=None, **fields):
        ticked = self.ticked if ticked is None else ticked
        self._send({"ticked": ticked, "reason": "A name", "remove": "1"} | fields)

    def _send(self, fields):
        response = self.client.post(self.path, {"phrases": self.phrases} | fields)
        assert response.status_code == 200
        ticks = _TICK.findall(response.text)
        self.offered = {key: words_of(label) for key, _, label in ticks}
        self.ticked = [key for key, checked, _ in ticks if checked]
        self.text = words_of(response.text)
