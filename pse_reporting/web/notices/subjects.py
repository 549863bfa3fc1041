"""What each notice is about. That is looked up when it is read, so none of it is stored or mailed."""

from collections.abc import Iterable

from pse_reporting.accounts.models import User
from pse_reporting.events.queries import visible_to
from pse_reporting.matching.text.queries import Subjects
from pse_reporting.notices.models import Notice
from pse_reporting.notices.queries import Page, id_shown_at


def with_subjects(user: User, notices: Iterable[Notice]) -> list[tuple[Notice, str]]:
    """The subject is blank unless the notice leads to an event that the user may see now."""
    event_ids = {notice: _event_at(notice.path) for notice in notices}
    events = visible_to(user, uncounted=True).in_bulk(filter(None, event_ids.values()))
    subjects = Subjects(events.values())
    subject_by_id: dict[int | None, str] = {pk: subjects.of(event) for pk, event in events.items()}
    return [(notice, subject_by_id.get(event_id, "")) for notice, event_id in event_ids.items()]


def _event_at(path: str) -> int | None:
    return id_shown_at(path, Page.TRIAGE) or id_shown_at(path, Page.EVENT)
