"""An executive counts events that she may not read. These keep the reports' words out of her figures."""

from copy import copy
from dataclasses import replace

from pse_reporting.accounts.models import User
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import scope_of

NOT_BY_WORDS = "An executive sees figures, and cannot choose events by what their reports say."

# Any other condition may test what a report says, since a count of 1 answers a guess at a name.
_CODED_PARAMETERS = frozenset(
    {
        "affected",
        "any_terms",
        "board_pack",
        "closed_in",
        "dated_by",
        "harm",
        "kind",
        "least_harm",
        "not_affected",
        "not_harm",
        "not_kind",
        "not_terms",
        "not_unit",
        "origin",
        "placed_by",
        "since",
        "status",
        "terms",
        "triaged_in",
        "unit",
        "untagged",
        "until",
        "weekdays",
        "with_bed_days",
    }
)


def is_coded(selection: Selection) -> bool:
    """Whether it chooses events by their codes and dates alone."""
    in_doubt = tuple(narrowing for narrowing in selection.narrowings if not narrowing.tests_only_codes)
    parameters = replace(selection, narrowings=in_doubt).parameters()
    return all(name in _CODED_PARAMETERS for name, _ in parameters)


def reader_of_figures(user: User, *selections: Selection) -> User:
    """Who to count these selections as. For an executive it is a copy, which sees the events that she counts.

    Show only figures of what the copy sees, and never pass it to an action.
    """
    scope = scope_of(user)
    counts_more = scope.counts_everything or scope.counted_units
    if scope.everything or not counts_more or not all(map(is_coded, selections)):
        return user
    counter = copy(user)
    counter.is_only_counting = True
    return counter
