"""The boxes that the redaction page offers to tick, and its summary of what was removed."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

from pse_reporting.events.models import Attachment
from pse_reporting.limits import OCCURRENCES_A_PAGE
from pse_reporting.privacy.queries import Occurrence, Removal, SeenPlace, Strays, Whereabouts
from pse_reporting.reviews.models import ReviewFile
from pse_reporting.web.redaction.forms import RemoveForm

Subject = TypeVar("Subject")


@dataclass(frozen=True)
class Box(Generic[Subject]):
    subject: Subject
    is_ticked: bool


@dataclass(frozen=True)
class ListedPlace:
    place: SeenPlace
    boxes: list[Box[Occurrence]]


@dataclass(frozen=True)
class Listing:
    places: list[ListedPlace]
    strays: list[Box[Strays]]
    count: int  # of the occurrences in the places, listed or not

    @property
    def not_listed(self) -> int:
        return max(self.count - OCCURRENCES_A_PAGE, 0)


@dataclass(frozen=True)
class RemovedWords:
    words: str
    kind: str  # of the place
    count: int


def listing_of(whereabouts: Whereabouts, ticked: Collection[str] | None) -> Listing:
    """Until the officer has chosen, `ticked` is None, and whatever is likely to be the name is ticked."""

    def is_ticked(key: str, is_likely: bool) -> bool:
        return is_likely if ticked is None else key in ticked

    places = []
    room = OCCURRENCES_A_PAGE
    for place in whereabouts.places:
        boxes = [
            Box(occurrence, not place.is_held and is_ticked(occurrence.key, occurrence.match.is_likely))
            for occurrence in place.occurrences[:room]
        ]
        room -= len(boxes)
        if boxes:
            places.append(ListedPlace(place, boxes))
    return Listing(
        places=places,
        strays=[Box(strays, is_ticked(strays.key, strays.is_likely)) for strays in whereabouts.strays],
        count=sum(len(place.occurrences) for place in whereabouts.places),
    )


def file_boxes(form: RemoveForm) -> list[Box[Attachment]]:
    ticked = form["attachments"].value() or []
    return [Box(file, str(file.pk) in ticked) for file in form.files_offered]


def review_file_boxes(form: RemoveForm) -> list[Box[ReviewFile]]:
    ticked = form["review_files"].value() or []
    return [Box(file, str(file.pk) in ticked) for file in form.review_files_offered]


def removed_words(removal: Removal) -> list[RemovedWords]:
    counts: Counter[tuple[str, str]] = Counter()
    for place in removal.places:
        for occurrence in place.occurrences:
            counts[occurrence.words, place.kind] += 1
    for strays in removal.strays:
        counts[strays.sought, strays.kind] += len(strays.occurrences)
    return [RemovedWords(words, kind, count) for (words, kind), count in counts.items()]
