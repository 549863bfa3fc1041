"""“Download as CSV”, “Download for Excel”, and an event as FHIR."""
