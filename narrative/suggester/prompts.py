"""The words of a text that prompted each term that was suggested for it."""

import numpy as np

from narrative.passages import Passage
from narrative.suggester.suggesting import AxisModel, Suggester, Suggestion, features
from narrative.words import hashes, is_worth_quoting

_MOST_PROMPTS = 3
_WORTH_OF_A_WHOLE_NAME = 0.05
_MOST_TIMES_WEAKER_THAN_THE_BEST = 3
_LEAST_SHARE_WITH_THE_TERM = 0.6  # This is a share of the examples that have the word.
_IMAGINED_EXAMPLES_A_WORD = 3  # These lack the term, so that a rare word is not quoted by chance.


class Prompts:
    """Explains any number of suggestions for one passage, whose words it looks up only once."""

    def __init__(self, suggester: Suggester, passage: Passage) -> None:
        """Take the suggester, and the passage that it was given."""
        self._axes = {axis.name: axis for axis in suggester.axes}
        self._passage = passage
        self._quotable_words = _quotable_words(passage)

        examples = suggester.examples
        weighed = examples.weigh([features(passage)])
        self._features = examples.vocabulary[weighed.indices].tolist()
        self._weights = weighed.data
        # These two are sparse, with the shape (the passage's features, examples).
        self._in_examples = examples.words[weighed.indices]
        self._has_feature = (self._in_examples > 0).astype(np.float32)
        self._examples_with_feature = self._has_feature.sum(axis=1) + _IMAGINED_EXAMPLES_A_WORD

    def of(self, suggestion: Suggestion) -> list[str]:
        """Take a suggestion, and return up to three words that speak most for its term.

        They are the text's own words, in lower case and in the order typed.
        """
        axis = self._axes.get(suggestion.axis)
        if axis is None or suggestion.code not in axis.codes or not self._quotable_words:
            return []
        worth = self._worth_of_each_feature(axis, axis.codes.index(suggestion.code))
        scores = {
            typed: sum(worth.get(number, 0) for number in numbers)
            for typed, numbers in self._quotable_words.items()
        }
        best = sorted(scores, key=lambda typed: scores[typed], reverse=True)[:_MOST_PROMPTS]
        bar = max(0, scores[best[0]] / _MOST_TIMES_WEAKER_THAN_THE_BEST)
        return [typed for typed, score in scores.items() if typed in best and score > bar]

    def _worth_of_each_feature(self, axis: AxisModel, term: int) -> dict[int, float]:
        """What each adds to a term, through the examples that have it and through the term's own names.

        A word that is mostly found without the term may add a little, but would puzzle whoever read it.
        """
        tagged = axis.tagged
        has_term = np.zeros(tagged.shape[1], np.float32)
        has_term[tagged.indices[tagged.indptr[term] : tagged.indptr[term + 1]]] = 1
        is_telling = self._has_feature @ has_term >= _LEAST_SHARE_WITH_THE_TERM * self._examples_with_feature
        pulls = self._weights * (self._in_examples @ axis.pull_of(term)) * is_telling
        worth = dict(zip(self._features, pulls.tolist(), strict=True))
        for word, share in axis.names.words_of(term, self._passage).items():
            worth[word] = worth.get(word, 0) + _WORTH_OF_A_WHOLE_NAME * share
        return worth


def _quotable_words(passage: Passage) -> dict[str, list[int]]:
    """In the order typed, each with the hashes of the plain words that it stands for."""
    words: dict[str, list[int]] = {}
    for sentence in passage.sentences:
        for word in sentence.words:
            if is_worth_quoting(word.typed):
                words.setdefault(word.typed.lower(), hashes(word.plain))
    return words
