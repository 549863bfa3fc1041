from datetime import date

import numpy as np
import pytest
from scipy.sparse import csr_array

from patterns.questions import read_question
from patterns.recommending import Embedding, choose


def test_links_are_predicted_and_an_unused_action_is_placed_by_its_features():
    kinds = np.arange(200) % 2
    cases, actions = csr_array(np.eye(2)[kinds]), csr_array(np.eye(2)[[0, 1, 1]])
    trained = Embedding.train(cases, actions, csr_array(np.eye(3)[kinds]))
    model = Embedding.from_bytes(trained.to_bytes())
    odds = model.log_odds(csr_array(np.eye(2)), actions)
    assert odds[:, :2].argmax(axis=1).tolist() == [0, 1]
    assert odds[1, 2] > odds[0, 2] + 1


def test_a_conflict_costs_a_close_runner_up_its_place():
    odds = np.array([3, 2.9, 2.8, 0])
    assert (choose(odds, 2), choose(odds, 2, [(1, 0)])) == ([0, 1], [0, 2])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What goes with falls last year?", ("goes_with", "2025-01-01", "2025-12-31")),
        ("why do patients fall, in the last 3 months", ("goes_with", "2026-02-21", "2026-05-20")),
        ("How many since 15 March?", ("events", "2026-03-15", "None")),
        ("What have we tried since September?", ("tried", "2025-09-01", "None")),
        ("How many falls between March 2024 and June 2025?", ("events", "2024-03-01", "2025-06-30")),
        ("What helped falls at night and in theatres?", ("tried", "None", "None")),
    ],
)
def test_a_question_is_read_with_its_dates(text, expected):
    question = read_question(text, date(2026, 5, 20))
    assert (question.asks, str(question.since), str(question.until)) == expected


def test_a_description_is_no_question():
    assert read_question("Patient tried to stand, which caused a fall", date(2026, 5, 20)) is None
