"""Answer: the page and the call for a question in plain words."""
