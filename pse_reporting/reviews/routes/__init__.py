"""Sending events to specialists by rule or by hand, and marking the terms that go to an officer."""
