"""What helped and what failed, in a lesson's words. The sentences are model-written."""

import pytest

from narrative.outcomes import Outcomes, outcomes_in


@pytest.mark.parametrize(
    "failure",
    [
        "The posters and the refresher made no difference.",
        "Emails didn't work.",
        "Warning signs did little.",
        "Stickers alone were not enough.",
        "Timers were tried and abandoned.",
        "A memo had no lasting effect.",
        "Posters were put up, but they did not help.",
        "We put up posters. They made no difference.",
    ],
)
def test_a_failed_remedy_is_set_apart(failure):
    outcomes = outcomes_in(f"We bought low beds. {failure} Rounds are now hourly.")
    assert outcomes.helped == ["We bought low beds.", "Rounds are now hourly."]
    assert " ".join(outcomes.failed) == failure


def test_a_remedy_that_follows_a_failure_in_one_sentence_is_kept():
    outcomes = outcomes_in("Posters made no difference, so we bought low beds.")
    assert outcomes == Outcomes(helped=["We bought low beds."], failed=["Posters made no difference."])


@pytest.mark.parametrize(
    "remedy", ["Results are no longer left as messages.", "Staff who did not know the pump were shown it."]
)
def test_a_negative_is_not_always_a_failure(remedy):
    assert outcomes_in(remedy) == Outcomes(helped=[remedy], failed=[])
