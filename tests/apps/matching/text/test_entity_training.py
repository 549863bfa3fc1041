"""The entity finder learns from officers' corrections."""

from itertools import product

import pytest

from pse_reporting.matching.models import Mention
from pse_reporting.matching.text.entity_training import FEWEST_CORRECTED, train_finder
from pse_reporting.matching.text.loaded_models import finder
from pse_reporting.matching.text.mentions import add_mention, judge_mention
from tests.apps.matching.helpers import find_mentions


def test_the_worker_learns_from_corrections_to_find_what_no_list_has(cast, file):
    syllables = product(("ba", "ke", "lu", "mo", "ti"), ("fla", "gre", "pli", "sto"))
    drugs = [f"{first}{second}zorin" for first, second in syllables]
    assert len(drugs) == FEWEST_CORRECTED
    events = []
    for bed, drug in enumerate(drugs):
        event = file(narrative=f"The dose of {drug} was late. Bed {bed} slept.")
        add_mention(officer=cast.officer, event=event, words=drug, kind="drug")
        events.append(event)
    new = file(narrative="The dose of wuxizorin was missed, and baflazorin too.")

    find_mentions(*events, new)

    assert set(new.mentions.values_list("kind", "name")) == {("drug", "wuxizorin"), ("drug", "baflazorin")}


@pytest.mark.parametrize(("rejections", "is_still_found"), [(1, True), (2, False)])
def test_it_takes_two_rejections_to_strike_a_word_from_the_lists(cast, file, rejections, is_still_found):
    events = [file(narrative="The pump stopped.") for _ in range(rejections)]
    find_mentions(*events)
    for mention in Mention.objects.all():
        judge_mention(officer=cast.officer, mention=mention, verdict=False)

    train_finder(previous=None)

    assert any(finder().find("The pump stopped.")) == is_still_found
