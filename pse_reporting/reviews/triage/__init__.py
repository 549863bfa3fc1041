"""The inbox and triage: who has an event, and the steps that take it from new to closed."""
