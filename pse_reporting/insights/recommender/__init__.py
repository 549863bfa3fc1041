"""Common solutions: what to do about an event, from what was done after similar ones."""
