"""Sending the report form, for the tests of it and of receipts."""

import re

from django.apps import apps

TEXT = "Found on the floor <b>beside</b> the bed"


SHOWN = "Found on the floor &lt;b&gt;beside&lt;/b&gt; the bed"


def send(client, fields=None, **answers):
    fields = fields or client.hidden_fields("/report/")
    return client.post("/report/", fields | {"narrative": TEXT, "step": "send"} | answers, follow=True)


def code_in(response):
    return re.search(r'receipt-code">([\w-]+)', response.text)[1]


def rows_by_model():
    return {model: list(model.objects.values()) for model in apps.get_models()}
