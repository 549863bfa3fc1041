"""The word index has no migration, so it is made after each run of them."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EventsConfig(AppConfig):
    name = "pse_reporting.events"

    def ready(self) -> None:
        post_migrate.connect(_after_migrating, sender=self)


def _after_migrating(**_: Any) -> None:
    from pse_reporting.events.words.index import build_word_index  # It needs the models to be loaded.

    build_word_index()
