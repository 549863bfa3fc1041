"""The addresses of the mail server, the database and the broker, as an operator types them."""

import kombu
import pytest
from django.core.exceptions import ImproperlyConfigured

from pse_reporting.service_urls import broker_url, database_settings, mail_settings

PASSWORDS = ["plain", "Top#Secret", "123#abc", "a/b?c", "a@b:c", "[x]", "a+b c", "100%", "pä$s"]


@pytest.mark.parametrize("password", PASSWORDS)
def test_a_mail_password_can_be_typed_as_it_is(password):
    mail = mail_settings(f"smtp+tls://pse@example.org:{password}@mail.example.org:587")
    assert mail["EMAIL_HOST_USER"] == "pse@example.org"
    assert mail["EMAIL_HOST_PASSWORD"] == password
    assert mail["EMAIL_HOST"] == "mail.example.org"
    assert mail["EMAIL_PORT"] == 587


@pytest.mark.parametrize("password", PASSWORDS)
def test_a_database_password_can_be_typed_as_it_is(password):
    database = database_settings(f"postgres://pse:{password}@db:5432/safety?application_name=a@b")
    assert database["PASSWORD"] == password
    assert database["HOST"] == "db"
    assert database["NAME"] == "safety"
    assert database["OPTIONS"] == {"application_name": "a@b"}


@pytest.mark.parametrize("password", PASSWORDS)
def test_a_broker_password_can_be_typed_as_it_is(password):
    broker = kombu.Connection(broker_url(f"redis://:{password}@cache:6380/2"))
    assert broker.password == password
    assert broker.hostname == "cache"
    assert broker.port == 6380


def test_a_percent_encoded_password_is_decoded_once():
    assert mail_settings("smtp://pse:Top%23%2540@host")["EMAIL_HOST_PASSWORD"] == "Top#%40"


def test_an_at_sign_in_a_files_path_is_left_alone():
    assert database_settings("sqlite:////home/a@b/pse.sqlite3")["NAME"] == "/home/a@b/pse.sqlite3"


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtps://host:465", 465, {"EMAIL_USE_SSL"}),
        ("smtps://host", 465, {"EMAIL_USE_SSL"}),
        ("smtps://host:587", 587, {"EMAIL_USE_TLS"}),
        ("smtp+tls://host:587", 587, {"EMAIL_USE_TLS"}),
        ("smtp://host:25", 25, set()),
    ],
)
def test_the_scheme_and_the_port_choose_the_encryption(url, port, encryption):
    mail = mail_settings(url)
    assert mail["EMAIL_PORT"] == port
    assert {name for name in ("EMAIL_USE_SSL", "EMAIL_USE_TLS") if mail.get(name)} == encryption


@pytest.mark.parametrize(
    ("parse", "url"),
    [
        (mail_settings, "smtp://pse:TopSecret"),
        (mail_settings, "pse:TopSecret@host"),
        (mail_settings, "mail://pse:TopSecret@host"),
        (broker_url, "redis://:TopSecret/0"),
        (database_settings, "postgres://pse:TopSecret/pse"),
        (database_settings, "://pse:TopSecret@host/pse"),
    ],
)
def test_an_unreadable_address_is_refused_without_being_quoted(parse, url, recwarn):
    with pytest.raises(ImproperlyConfigured, match="cannot be read") as refusal:
        parse(url)
    assert "Top" not in str(refusal.value)
    assert not recwarn
