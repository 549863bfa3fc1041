"""Set-up's checklist, the organisation's settings, and Sites and units."""
