"""Making the text of an ontology file fit to store."""

import unicodedata


def storable(text: str) -> str:
    """Take text, and return it without NUL or half a surrogate pair, which a database refuses."""
    return text.replace("\0", "").encode(errors="replace").decode()


def one_line(text: str) -> str:
    """Take text, and return it storable, in composed Unicode and with single spaces."""
    composed = unicodedata.normalize("NFC", storable(text))
    return " ".join(composed.split())


def shortened(text: str, limit: int) -> str:
    """Take text and a length, and return the text, cut to that length with an ellipsis if it is longer."""
    if len(text) <= limit:
        return text
    return f"{text[: limit - 1]}…"
