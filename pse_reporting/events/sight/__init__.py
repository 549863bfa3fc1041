"""The rule of who sees which events, which `events.visibility` applies to every read."""
