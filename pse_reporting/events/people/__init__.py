"""The people of an event: who they are, how each was harmed, and a patient's other events."""
