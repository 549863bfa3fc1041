"""Facts that a report plainly states, as likely answers to questions that a person then confirms."""

from narrative.stated.facts import FACTS, stated_facts

__all__ = ["FACTS", "stated_facts"]
