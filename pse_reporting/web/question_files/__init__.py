"""Loading and downloading sets of questions, taking the starter's, and downloading an event's answers."""
