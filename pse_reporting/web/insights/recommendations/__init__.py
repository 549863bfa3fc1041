"""Common solutions: the calls that list them, and the "Do this" button."""
