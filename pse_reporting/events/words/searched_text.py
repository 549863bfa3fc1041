"""What a search reads of a report."""

SEARCHED_FIELDS = ("narrative", "immediate_action", "prevention", "patient_reference")


def searched_text(row: str) -> str:
    """The SQL that joins a row's fields. A word has no space in it, so none is found across two of them."""
    return " || ' ' || ".join(f"{row}.{field}" for field in SEARCHED_FIELDS)
