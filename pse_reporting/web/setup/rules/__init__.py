"""Alerts and deadlines: the rules that triage follows."""
