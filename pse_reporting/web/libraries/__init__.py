"""The pages and calls for libraries, and for what they hold that is like an event."""
