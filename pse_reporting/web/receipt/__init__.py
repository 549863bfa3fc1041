"""A reporter's own report: its receipt, “Find my report” and “My reports”."""
