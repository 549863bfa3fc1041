"""The web server: its sockets, its processes, and what they do between requests."""
