"""Sharing a backlog of readings among workers, in chunks of ids that each claims."""

from collections.abc import Callable, Iterator

from django.db.models import QuerySet

from pse_reporting.jobs.leases import Lease, claim
from pse_reporting.matching.models import Reading

_IDS_A_CHUNK = 200


def do_a_chunk(job: str, waiting: QuerySet[Reading], do: Callable[[QuerySet[Reading], Lease], None]) -> bool:
    """Give `do` the newest of those that wait and nobody else has claimed. Return whether there were any."""
    for chunk in _chunks_of(waiting):
        with claim(f"{job} {chunk}") as held:
            if held:
                first_id = chunk * _IDS_A_CHUNK
                do(waiting.filter(event_id__gte=first_id, event_id__lt=first_id + _IDS_A_CHUNK), held)
                return True
    return False


def lock_readings(event_ids: list[int]) -> None:
    """Two jobs can have the same chunk, and would deadlock if each wrote its rows in an order of its own."""
    list(Reading.objects.filter(pk__in=event_ids).order_by("pk").select_for_update().values("pk"))


def _chunks_of(waiting: QuerySet[Reading]) -> Iterator[int]:
    """Their numbers, the newest first."""
    ids = waiting.order_by("-event_id").values_list("event_id", flat=True)
    newest_id = ids.first()
    while newest_id is not None:
        chunk = newest_id // _IDS_A_CHUNK
        yield chunk
        newest_id = ids.filter(event_id__lt=chunk * _IDS_A_CHUNK).first()
