"""The redaction page, as an officer uses it."""

from bs4 import BeautifulSoup


def words_of(element):
    return " ".join(element.text.split())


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
        page = BeautifulSoup(response.text, "html.parser")
        boxes = page.select("input[name=ticked]")
        self.offered = {box["value"]: words_of(box.find_parent("label")) for box in boxes}
        self.ticked = [box["value"] for box in boxes if box.has_attr("checked")]
        self.text = words_of(page)
