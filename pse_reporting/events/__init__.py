"""Events: the reports that staff file, their tags and lessons, and who may see them."""
