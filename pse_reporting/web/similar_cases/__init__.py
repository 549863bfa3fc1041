"""Similar cases, on an event's page and on the Search page, and the votes on them."""
