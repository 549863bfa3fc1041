"""Filters of the inbox that someone has kept under a name."""

from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.reviews.models import SavedFilter


@transaction.atomic
def save_filter(*, user: User, name: str, query: str = "") -> SavedFilter:
    """It replaces any filter of theirs that has the same name."""
    SavedFilter(user=user, name=name, query=query).full_clean()
    saved, _ = SavedFilter.objects.update_or_create(user=user, name=name, defaults={"query": query})
    return saved


def forget_filter(*, user: User, filter_id: int) -> None:
    user.saved_filters.filter(pk=filter_id).delete()
