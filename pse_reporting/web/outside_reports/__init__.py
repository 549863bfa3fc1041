"""Reports to outside bodies, and their sheets."""
