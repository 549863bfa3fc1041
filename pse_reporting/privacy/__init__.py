"""Privacy: removing a name, retention, legal holds, the check before publishing, and the audit page."""
