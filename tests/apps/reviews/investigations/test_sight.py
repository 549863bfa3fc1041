"""Who may see a review."""

from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.investigations.sight import reviews_visible_to


def test_a_review_is_seen_only_by_those_who_see_all_its_events(cast, units, file):
    review = start_review(
        user=cast.officer, title="A", kind="thematic", events=[file(), file(unit=units.birch)]
    )
    assert review in reviews_visible_to(cast.officer)
    assert review not in reviews_visible_to(cast.manager)
    assert review not in reviews_visible_to(cast.nurse)
