"""Similar cases and "What helped before": searching past events and published lessons."""
