"""The pages and calls for safety alerts."""
