"""Bed-days: the page and the calls for entering them."""
