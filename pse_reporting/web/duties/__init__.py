"""Duties: the disclosures and outside reports that are still owed."""
