"""Everything that the database holds, for checking that some words are gone."""

from django.apps import apps


def everything():
    models = [model for model in apps.get_models() if hasattr(model, "objects")]
    return str([list(model.objects.values()) for model in models])
