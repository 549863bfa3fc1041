"""The key of a term's own set. It is the same in every installation, so that files can pass between them."""

import hashlib

from ontology.questionnaires.values import TermCode

FOLLOW_UP_PREFIX = "follow-up-"

_DIGEST_LENGTH = 10


def follow_up_key(term: TermCode) -> str:
    """Take a term, and return its set's key. A code can have characters that a key cannot, hence a digest."""
    digest = hashlib.sha256(f"{term.axis}\n{term.code}".encode()).hexdigest()
    return FOLLOW_UP_PREFIX + digest[:_DIGEST_LENGTH]
