"""Each text field declares what it can hold, and each model with private text says whose it is."""

from django.apps import apps
from django.db.models import BinaryField

from pse_reporting import declare
from pse_reporting.events.models import Event
from pse_reporting.privacy.belonging import PRIVATE, WRITTEN, models_holding, rows_about

OUR_MODELS = [model for model in apps.get_models() if model.__module__.startswith("pse_reporting.")]


def test_every_text_field_declares_what_it_holds():
    fields = [field for model in OUR_MODELS for field in declare.text_fields(model)]
    undeclared = [str(field) for field in fields if declare.declaration_of(field) is None]
    assert not undeclared, "Wrap each in declare.personal(), declare.neutral() or one of the others."


def test_every_model_with_private_text_says_whose_it_is():
    silent = [model._meta.label for model in models_holding(*PRIVATE) if not hasattr(model, "belongs_to")]
    assert not silent, "Set belongs_to to a declare.EventPath, or to declare.NO_EVENT."


def model_reached(model, lookup):
    if lookup == "pk":
        return model
    for step in lookup.split("__"):
        model = model._meta.get_field(step).related_model
    return model


def test_every_declared_path_leads_to_events():
    for model in filter(declare.event_path, OUR_MODELS):
        path = declare.event_path(model)
        for lookup in path.lookups:
            assert model_reached(model, lookup) is Event, model
        if path.also_about:
            assert model_reached(model, path.also_about) is Event, model


def test_a_new_event_owns_only_itself_and_its_report(file):
    file()
    owned = {rows.model.__name__: rows.count() for rows in rows_about([file()], *WRITTEN) if rows}
    assert owned == {"Event": 1, "Report": 1}


def test_the_only_personal_files_are_those_that_the_redaction_page_deals_with():
    fields = [field for model in OUR_MODELS for field in declare.fields_holding(model, *WRITTEN)]
    files = {str(field) for field in fields if isinstance(field, BinaryField)}
    assert files == {"events.Attachment.data", "exchange.Upload.data", "reviews.ReviewFile.data"}
