"""The people of an event: adding and correcting them, and a patient's other events."""
