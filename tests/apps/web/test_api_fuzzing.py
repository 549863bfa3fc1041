"""Schemathesis, on every call of the schema, as someone who holds every role."""

import json
import os

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from pse_reporting.accounts.models import Role
from pse_reporting.accounts.tokens import issue_token
from tests.apps.helpers import planned

EXAMPLES = int(os.environ.get("PSE_TEST_API_EXAMPLES", 4))


@pytest.fixture
def application():
    """The WSGI application, which keeps the test's connection open as Django's own client does."""
    signals = (request_started, request_finished)
    for signal in signals:
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in signals:
        signal.connect(close_old_connections)


@pytest.fixture
def stored_ids(cast, file, publish, term):
    """The id of a stored row, by the resource that it belongs to."""
    event = file("ST13", user=cast.officer)
    publish("ST13", events=[event])
    corrective_action = planned(cast, event, term)
    return {
        "events": event.pk,
        "reports": event.report.pk,
        "reviews": corrective_action.review_id,
        "actions": corrective_action.pk,
        "terms": term("ST13").pk,
    }


def every_operation():
    schema = SchemaGenerator().get_schema(public=True)
    # The trip through JSON turns Django's lazy strings into plain ones.
    plain_schema = json.loads(json.dumps(schema, default=str))
    return [result.ok() for result in schemathesis.openapi.from_dict(plain_schema).get_all_operations()]


def point_at_a_stored_row(case, stored_ids):
    """A made-up id would only ever be answered with "not found"."""
    resource = case.operation.path.removeprefix("/api/v1/").split("/")[0]
    has_id = "id" in (case.path_parameters or {})
    if has_id and resource in stored_ids:
        case.path_parameters["id"] = stored_ids[resource]


def test_no_call_ends_in_a_server_error(cast, application, stored_ids):
    cast.officer.grants.create(role=Role.ADMINISTRATOR)
    token = issue_token(user=cast.officer, name="fuzz", scope="write")
    headers = {"Authorization": f"Bearer {token}", "Host": "localhost"}
    statuses = set()
    failures = []

    def fuzz(operation):
        valid_and_invalid = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
        @given(st.one_of(valid_and_invalid))
        def call(case):
            point_at_a_stored_row(case, stored_ids)
            with transaction.atomic():
                status = case.call(app=application, headers=headers).status_code
                transaction.set_rollback(True)
            statuses.add(status)
            if status >= 500:
                failures.append((operation.label, case.path_parameters, case.query, case.body))

        call()

    for operation in every_operation():
        fuzz(operation)
    assert not failures
    assert {200, 201, 400} <= statuses
