"""Filters of the inbox that someone has kept under a name."""

from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.reviews.models import SavedFilter


@transaction.atomic
def save_filter(*, user: User, name: str, query: str) -> SavedFilter:
    SavedFilter(user=user, name=name, query=query).full_clean()
    return SavedFilter.objects.update_or_create(user=user, name=name, defaults={"query": query})[0]


def forget_filter(*, user: User, filter_id: int) -> None:
    user.saved_filters.filter(pk=filter_id).delete()
