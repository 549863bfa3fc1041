"""The steps that can be taken on one event. Each is a small form, with a page of its own."""
