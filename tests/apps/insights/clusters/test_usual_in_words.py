import pytest

from pse_reporting.insights.clusters.seen_clusters import usual_in_words


@pytest.mark.parametrize(
    ("usual", "words"),
    [
        (0, "The months before had none."),
        (1 / 26, "Before that, there was about one every 24 months."),
        (0.5, "Before that, there was about one every 2 months."),
        (2.4, "Four weeks usually bring about 2."),
    ],
)
def test_no_fraction_of_an_event_is_called_usual(usual, words):
    assert usual_in_words(usual) == words
