"""Roles follow the directory's groups, on PostgreSQL and with a provider under a private authority."""

from urllib.parse import parse_qs, urlsplit

import requests

from benchmarks.harness.server import PASSWORD
from tests.certificates import private_certificate
from tests.deployments.people import set_up_with
from tests.provider import CLIENT_ID, running_provider


def sign_in(server):
    """Returns the browser's session, and the page that it ended on."""
    browser = requests.Session()
    at_provider = browser.get(f"{server.address}/sign-in/directory/", allow_redirects=False)
    query = urlsplit(at_provider.headers["Location"]).query
    (state,) = parse_qs(query)["state"]
    page = browser.get(f"{server.address}/sign-in/directory/callback/", params={"state": state, "code": "1"})
    return browser, page.text


def reads_events(server, browser):
    return browser.get(f"{server.address}/events/", allow_redirects=False).status_code == 200


def test_a_role_follows_its_group_and_outlasts_a_list_that_was_withheld(hospital, tmp_path):
    certificate = private_certificate(tmp_path)
    set_up_with(hospital, ada="administrator", olu="officer")
    with running_provider(certificate) as provider:
        hospital.env["PSE_CA_FILE"] = str(certificate.file)
        hospital.env["PSE_OIDC_URL"] = provider.address
        hospital.env["PSE_OIDC_CLIENT_ID"] = CLIENT_ID
        with hospital.web() as server:
            server.submit("/sign-in/", username="ada", password=PASSWORD)
            server.submit("/people/group/", group="Safety", officer="all")

            provider.id_token = {"groups": ["Safety"]}
            first, _page = sign_in(server)
            assert reads_events(server, first)

            provider.id_token = {"_claim_names": {"groups": "src1"}}
            _refused, page = sign_in(server)
            assert "too many groups" in page
            assert reads_events(server, first)

            provider.id_token = {"groups": ["Nurses"]}
            sign_in(server)
            assert not reads_events(server, first)
    assert "left the groups out" in server.log.read_text()
