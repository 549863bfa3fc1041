"""Which lessons are most worth writing or approving."""

from pse_reporting.events.lesson_queue import lesson_queue


def test_the_lesson_queue_ranks_by_reports_that_have_no_lesson(cast, file, publish):
    for code in ["ST13"] * 4 + ["ST19"] * 3 + ["ST20"] * 2 + ["ST41"]:
        file(code)
    publish("ST13")
    publish("ST20", title="Draft", published=False)
    queue = [
        (str(wanted.unpublished or wanted.term), wanted.reports) for wanted in lesson_queue(cast.officer)
    ]
    assert queue == [("Insulin", 3), ("Draft", 2), ("Mislabelled specimen", 1)]
