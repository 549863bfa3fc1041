"""The inbox, the triage screen, and filing a phoned-in report."""
