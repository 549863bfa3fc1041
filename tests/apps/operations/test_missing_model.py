"""Serving fetches a missing model, and does not wait for a network that is down."""

import threading
from io import StringIO

import pytest
from django.core.management import call_command

from narrative.embedding.sentence_model import ModelUnavailableError
from pse_reporting.matching.text import loaded_models
from pse_reporting.operations.management.commands import serve


@pytest.fixture
def messages_of_serving(settings, tmp_path, monkeypatch):
    """Runs `pse serve` with an empty folder for its model, and with this in place of the web server."""
    settings.EMBEDDING_MODEL = str(tmp_path)
    monkeypatch.setattr(serve, "install", lambda: None)

    def run(server=lambda: None):
        monkeypatch.setattr(serve, "serve", lambda *_: server())
        messages = StringIO()
        call_command("serve", stderr=messages)
        return messages.getvalue().splitlines()

    return run


def test_serving_says_once_what_is_missing(messages_of_serving):
    [message] = messages_of_serving()
    assert message.endswith("It has no tokenizer.json. Matching uses words alone.")


def test_serving_says_nothing_of_a_model_that_is_switched_off(messages_of_serving, settings):
    settings.EMBEDDING_MODEL = "none"
    assert messages_of_serving() == []


def test_serving_starts_while_the_fetch_hangs(messages_of_serving, monkeypatch):
    is_serving = threading.Event()

    def hang(name, *, download):
        is_serving.wait(10)
        raise ModelUnavailableError("No network.")

    monkeypatch.setattr(loaded_models, "SentenceModel", hang)
    monkeypatch.setattr(serve, "_SECONDS_TO_WAIT_FOR_THE_MODEL", 0)
    threads_before = set(threading.enumerate())

    def server():
        [fetching] = set(threading.enumerate()) - threads_before
        assert fetching.is_alive()
        is_serving.set()
        fetching.join()

    assert messages_of_serving(server) == ["No network. Matching uses words alone."]
