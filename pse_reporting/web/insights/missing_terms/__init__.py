"""Sort out "Other": its pages and calls."""
