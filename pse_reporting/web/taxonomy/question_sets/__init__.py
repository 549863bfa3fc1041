"""Sets of questions: building them, and trying them out."""
