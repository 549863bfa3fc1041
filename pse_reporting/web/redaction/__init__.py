"""Remove a name or a wrong patient: an officer looks for it in an event, and ticks what must go."""
