"""“Notices”: what a user has been told."""
