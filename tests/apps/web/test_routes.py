"""Every route, as every role."""

import pytest
from django.urls import reverse

from tests.apps.web.route_roles import ALDER, ANYONE, EXPECTED
from tests.apps.web.routes import routes


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_route_admits_only_its_roles(role, cast, subjects, browser, api, term):
    user = getattr(cast, role, None)
    assert {name for name, _ in routes()} == set(EXPECTED)
    for name, parameters in routes():
        url = reverse(name, kwargs={parameter: subjects(name, parameter) for parameter in parameters})
        for method, admitted in EXPECTED[name].items():
            client = api(user) if name.startswith("api:") else browser(user)
            response = client.generic(method, url + "?name=terms")
            refused = response.status_code in (401, 403, 404) or "sign-in" in response.get("Location", "")
            assert response.status_code < 500
            assert refused == (role not in admitted), f"{method} {name}: {response.status_code}"
            body = response.getvalue()
            if role not in {*ALDER, "nurse"}:
                assert b"SECRET" not in body, name
            if role != "officer":
                assert b"Confidential Name" not in body, name
