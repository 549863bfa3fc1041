"""Narrowing a selection to any of some things of different sorts, as in "falls or near misses"."""

from dataclasses import dataclass
from typing import Self

from django.db.models import Q

from pse_reporting.events import selection_words
from pse_reporting.events.listing import tagged_under
from pse_reporting.events.models import COUNTED_KINDS
from pse_reporting.events.selection import Narrowing
from pse_reporting.insights.word_filters import LIST_SEPARATOR, MentioningAny
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term


@dataclass(frozen=True)
class Either(Narrowing):
    """An event needs only one of the terms, kinds or mentions."""

    terms: tuple[Term, ...] = ()
    kinds: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads what `parameter` writes, and raises `ValueError` for anything else."""
        known_terms = catalogue().terms
        terms = []
        kinds = []
        mentions = []
        for item in text.split(LIST_SEPARATOR):
            sort, _, value = item.partition(":")
            if sort == "term" and int(value) in known_terms:
                terms.append(known_terms[int(value)])
            elif sort == "kind" and value in COUNTED_KINDS:
                kinds.append(value)
            elif sort == "mention" and value:
                mentions.append(value)
            else:
                raise ValueError(f"“{item}” is no term, kind or mention.")
        return cls(tuple(terms), tuple(kinds), tuple(mentions))

    @property
    def tests_only_codes(self) -> bool:
        return not self.mentions

    def condition(self) -> Q:
        condition = Q(kind__in=self.kinds) | MentioningAny(self.mentions).condition()
        if self.terms:
            condition |= tagged_under(self.terms)
        return condition

    def phrase(self) -> str:
        phrases = [*selection_words.terms((), self.terms, ()), *selection_words.kinds(self.kinds, ())]
        if self.mentions:
            phrases.append(MentioningAny(self.mentions).phrase())
        return " or ".join(phrases)

    def parameter(self) -> tuple[str, str]:
        items = [f"term:{term.pk}" for term in self.terms]
        items += [f"kind:{kind}" for kind in self.kinds]
        items += [f"mention:{name}" for name in self.mentions]
        return "either", LIST_SEPARATOR.join(items)
