"""Duties: the deadlines of an event, including the disclosures and outside reports that it owes."""
