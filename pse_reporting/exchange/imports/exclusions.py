"""Keeping imported events from the people whom the file names, also from those with no account here yet."""

from collections.abc import Collection, Mapping

from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Event
from pse_reporting.exchange.models import AwaitedExclusion


def exclude_by_username(usernames_by_event: Mapping[int, Collection[str]]) -> None:
    named = {username for usernames in usernames_by_event.values() for username in usernames}
    users = User.objects.in_bulk(named, field_name="username")
    exclusion_model = Event.excluded.through
    known = []
    awaited = []
    for event_id, usernames in usernames_by_event.items():
        for username in usernames:
            if username in users:
                known.append(exclusion_model(event_id=event_id, user=users[username]))
            else:
                awaited.append(AwaitedExclusion(event_id=event_id, username=username))
    exclusion_model.objects.bulk_create(known, ignore_conflicts=True)
    AwaitedExclusion.objects.bulk_create(awaited)
    # The person may be the unit's manager, under another username.
    awaiting_ids = {exclusion.event_id for exclusion in awaited}
    Event.objects.filter(pk__in=awaiting_ids).update(officers_only=True)


def without_account(usernames: Collection[str]) -> list[str]:
    users = User.objects.in_bulk(usernames, field_name="username")
    return sorted(set(usernames).difference(users))


def exclude_new_accounts() -> None:
    """Apply each awaited exclusion whose username now has an account."""
    due = AwaitedExclusion.objects.filter(username__in=User.objects.values("username"))
    for awaited in due.filter(event__batch__published=True):
        with transaction.atomic():
            exclude_by_username({awaited.event_id: [awaited.username]})
            awaited.delete()
            record_change(awaited.event_id)
