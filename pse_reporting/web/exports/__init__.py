"""The downloads of events, and the page “Export for outside use”."""
