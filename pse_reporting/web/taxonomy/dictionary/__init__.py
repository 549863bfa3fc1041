"""Dictionary: what abbreviations and drug names in ward writing mean."""
