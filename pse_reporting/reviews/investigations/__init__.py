"""Reviews of one event or many: their timelines, findings and sign-off."""
