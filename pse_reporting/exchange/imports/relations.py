"""What points at a row, as the models say, so that a new kind of row is never overlooked."""

from django.db.models import ForeignObjectRel, Model


def relations_to(model: type[Model]) -> list[ForeignObjectRel]:
    """Every foreign key to the model. A many-to-many field is there as the key of its table."""
    return [
        relation
        for relation in model._meta.get_fields(include_hidden=True)
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many
    ]
