"""The starter dictionary, and an entity finder that uses it."""

from narrative import Dictionary, EntityFinder
from narrative.dictionary import starter_entries

DICTIONARY = Dictionary(starter_entries())
FINDER = EntityFinder(DICTIONARY)
