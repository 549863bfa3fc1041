"""Notices: what each person is told, in the product and by mail."""
