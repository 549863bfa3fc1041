"""Answer: a question typed in plain words, and what the events say to it."""
