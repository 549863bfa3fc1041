"""What a manager or an officer should know on arriving: what needs them, and how things stand."""
