"""Today: where a manager or an officer lands."""
