"""Which specialists are sent an event, and which terms always go to an officer."""
