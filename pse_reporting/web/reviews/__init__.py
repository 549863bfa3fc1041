"""Reviews: starting one, its timeline and findings, and signing it off."""
