"""Schemathesis, on every call of the schema, as someone who holds every role."""

import json
import os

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

EXAMPLES = int(os.environ.get("PSE_TEST_API_EXAMPLES", 5))


def test_no_call_ends_in_a_server_error(cast, file, publish, term):
    event = file("ST13", user=cast.officer)
    publish("ST13", events=[event])
    action = planned(cast, event, term)
    cast.officer.grants.create(role=Role.ADMINISTRATOR)
    headers = {
        "Authorization": f"Bearer {issue_token(user=cast.officer, name='fuzz', scope='write')}",
        "Host": "localhost",
    }
    schema = schemathesis.openapi.from_dict(
        json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))
    )
    real = {
        "events": event.pk,
        "reports": event.report.pk,
        "reviews": action.review_id,
        "actions": action.pk,
        "terms": term("ST13").pk,
    }
    statuses, failures = set(), []
    for signal in (request_started, request_finished):  # as Django's own client does
        signal.disconnect(close_old_connections)

    def fuzz(operation):
        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
        @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
        def call(case):
            if "id" in (case.path_parameters or {}) and (known := real.get(operation.path.split("/")[3])):
                case.path_parameters["id"] = known
            with transaction.atomic():
                status = case.call(app=application, headers=headers).status_code
                transaction.set_rollback(True)
            statuses.add(status)
            if status >= 500:
                failures.append((operation.label, case.path_parameters, case.query, case.body))

        call()

    application = WSGIHandler()
    try:
        for operation in schema.get_all_operations():
            fuzz(operation.ok())
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)
    assert not failures
    assert {200, 201, 400} <= statuses
