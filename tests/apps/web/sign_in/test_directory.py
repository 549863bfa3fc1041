"""Signing in and out through an OpenID Connect provider that does not always behave."""

import copy
import time
from urllib.parse import parse_qs, urlsplit

import jwt
import pytest

from pse_reporting.accounts.directory import save_group_roles
from pse_reporting.accounts.models import GroupRole, Role, User
from tests.certificates import private_certificate
from tests.provider import CLIENT_ID, LEFT_OUT, running_provider


def use(settings, provider):
    providers = copy.deepcopy(settings.SOCIALACCOUNT_PROVIDERS)
    app = providers["openid_connect"]["APP"]
    app["client_id"] = CLIENT_ID
    app["settings"]["server_url"] = provider.address
    settings.SOCIALACCOUNT_PROVIDERS = providers
    settings.OIDC_URL = provider.address


@pytest.fixture
def provider(settings, cast):
    save_group_roles(administrator=cast.admin, group="Safety", roles=[GroupRole(role=Role.OFFICER)])
    with running_provider() as running:
        use(settings, running)
        yield running


def parameters_of(address):
    return {name: value for name, (value,) in parse_qs(urlsplit(address).query).items()}


def sign_in(client, **answer):
    """Returns the text of the page that it ends on."""
    state = parameters_of(client.get("/sign-in/directory/").url)["state"]
    return client.text("/sign-in/directory/callback/", state=state, **(answer or {"code": "granted"}))


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def roles():
    return [grant.role for grant in User.objects.get(directory_id="d1").grants.all()]


@pytest.mark.parametrize("pointer", [{"_claim_names": {"groups": "src1"}}, {"hasgroups": True}])
def test_too_many_groups_to_list_is_refused_and_changes_nothing(provider, browser, pointer):
    provider.id_token = {"groups": ["Safety"]}
    sign_in(browser())
    provider.id_token = pointer
    provider.user_info["name"] = "Another Name"

    client = browser()
    assert "too many groups" in sign_in(client)
    assert not is_signed_in(client)
    assert roles() == [Role.OFFICER]
    assert User.objects.get(directory_id="d1").name == "Dee Directory"


def test_someone_in_no_group_at_all_is_staff(provider, browser):
    provider.id_token = {"_claim_names": {"address": "src1"}}
    sign_in(browser())
    assert roles() == []


@pytest.mark.parametrize(
    ("name", "claims"),
    [
        ("realm_access.roles", {"realm_access": {"roles": ["Safety"]}}),
        ("resource_access.pse.web.roles", {"resource_access": {"pse.web": {"roles": ["Safety"]}}}),
        ("https://example.org/groups", {"https://example.org/groups": ["Safety"]}),
        ("groups", {"groups": "Safety"}),
    ],
)
def test_groups_are_read_from_the_named_claim(provider, browser, settings, name, claims):
    settings.OIDC_GROUPS_CLAIM = name
    provider.id_token = claims
    sign_in(browser())
    assert roles() == [Role.OFFICER]


def test_the_provider_is_asked_to_sign_the_person_in_afresh_and_to_say_when(provider, browser):
    asked = parameters_of(browser().get("/sign-in/directory/").url)
    assert asked["prompt"] == "login"
    assert asked["max_age"] == "1"


@pytest.mark.parametrize(
    ("id_token", "logged"),
    [
        ({"auth_time": int(time.time()) - 60}, "`auth_time` is too old"),
        ({"auth_time": LEFT_OUT}, "lacks `auth_time`"),
        ({"sub": "someone else"}, "`sub` is not the ID token's"),
        ({"aud": "another product"}, "InvalidAudienceError"),
        ({"exp": 1}, "ExpiredSignatureError"),
    ],
)
def test_an_id_token_that_cannot_be_believed_is_refused_and_its_fault_logged(
    provider, browser, caplog, id_token, logged
):
    provider.id_token = id_token
    assert "did not let you in" in sign_in(browser())
    assert not User.objects.exclude(directory_id=None).exists()
    assert logged in caplog.text


def test_a_provider_whose_clock_is_slow_is_believed(provider, browser):
    five_minutes_ago = int(time.time()) - 300
    provider.id_token = {"iat": five_minutes_ago, "auth_time": five_minutes_ago}
    client = browser()
    sign_in(client)
    assert is_signed_in(client)


def test_user_info_without_a_subject_is_refused(provider, browser, caplog):
    del provider.user_info["sub"]
    assert "did not let you in" in sign_in(browser())
    assert "lacks 'sub'" in caplog.text


def test_a_wrong_client_secret_is_logged_by_its_code_alone(provider, browser, caplog):
    provider.token_error = "invalid_client"
    sign_in(browser())
    assert "invalid_client" in caplog.text
    assert "TopSecret" not in caplog.text


def test_the_providers_own_refusal_is_logged_by_its_code(provider, browser, caplog):
    assert "did not let you in" in sign_in(browser(), error="access_denied")
    assert "`access_denied`" in caplog.text


def test_a_hospitals_own_authority_is_trusted_only_once_it_is_named(
    cast, browser, settings, caplog, tmp_path
):
    certificate = private_certificate(tmp_path)
    client = browser()
    with running_provider(certificate) as provider:
        use(settings, provider)
        assert "did not let you in" in client.text("/sign-in/directory/")
        assert "certificate is not trusted" in caplog.text

        settings.CA_FILE = str(certificate.file)
        sign_in(client)
    assert is_signed_in(client)


def test_signing_out_goes_on_to_the_provider(provider, browser):
    client = browser()
    sign_in(client)
    address = client.post("/sign-out/")["Refresh"].removeprefix("0; url=")

    assert not is_signed_in(client)
    assert address.startswith(f"{provider.address}/sign-out?")
    told = parameters_of(address)
    assert told["post_logout_redirect_uri"] == "http://localhost/report/"
    assert jwt.decode(told["id_token_hint"], options={"verify_signature": False})["sub"] == "d1"


def test_signing_out_stays_here_if_the_provider_offers_no_sign_out(provider, browser):
    del provider.configuration["end_session_endpoint"]
    client = browser()
    sign_in(client)
    assert client.post("/sign-out/").url == "/report/"


def test_a_local_account_signs_out_here_alone(provider, browser, cast):
    assert browser(cast.nurse).post("/sign-out/").url == "/report/"
