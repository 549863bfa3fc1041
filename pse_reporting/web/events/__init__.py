"""Events: the list, an event's page, its tags, and the steps that can be taken on it."""
