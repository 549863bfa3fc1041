"""“Report a safety event”: the form, its hints, and filing through the API."""
