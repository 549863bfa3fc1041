"""The hospital's own harm levels and risk matrix."""
