"""Data that comes in or goes out as files: “Import”, the downloads of events, and lists of units."""
