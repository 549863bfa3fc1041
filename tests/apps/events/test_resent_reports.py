"""A report that is sent twice is filed once."""

import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pse_reporting.events.filing import KeyUsedError, file_report
from pse_reporting.events.models import Report, Reporter

KEY = uuid.uuid4()


def send(user=None, name="", identity="named"):
    return file_report(user=user, name=name, key=KEY, report=Report(narrative="A fall", identity=identity))


@pytest.mark.parametrize("identity", ["named", "confidential", "anonymous"])
def test_a_resend_gets_the_same_receipt_and_tries_no_insert(identity):
    first = send(name="Sam Porter", identity=identity)
    with CaptureQueriesContext(connection) as queries:
        second = send(name="Sam Porter", identity=identity)
    assert second.code == first.code
    assert not [query for query in queries if query["sql"].startswith("INSERT")]


def test_a_resend_with_a_corrected_name_is_not_called_a_success():
    send(name="Sam Portr")
    with pytest.raises(KeyUsedError):
        send(name="Sam Porter")
    assert Reporter.objects.get().name == "Sam Portr"


def test_a_resend_after_signing_in_is_not_called_a_success(cast):
    send(name=cast.nurse.name)
    with pytest.raises(KeyUsedError):
        send(user=cast.nurse)


def test_a_resend_by_another_account_is_not_called_a_success(cast):
    send(user=cast.nurse)
    with pytest.raises(KeyUsedError):
        send(user=cast.manager)
