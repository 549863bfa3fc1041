"""Reviews: what managers and officers do about an event, from triage to checking that a fix held."""
