"""A large hospital beside the demo."""
