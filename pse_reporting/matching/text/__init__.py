"""Suggested terms, related terms and mentions: all that is made from the text of reports."""
