"""Sort out "Other": finding and giving a term to events that have none for what went wrong."""
