"""The pages and calls under Patterns."""
