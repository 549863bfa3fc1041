"""Building long regular expressions from short parts."""

APOSTROPHE = r"['\u2019]"  # It may be straight or curly.


def one_of(*alternatives: str) -> str:
    """Take expressions, and return one that matches any of them. They are tried in order."""
    return f"(?:{'|'.join(alternatives)})"


def one_word_of(words: str) -> str:
    """Take expressions that have no spaces, in one string, and return one that matches any of them."""
    return one_of(*words.split())
