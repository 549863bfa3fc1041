"""Actions: planning them, recording progress, and seeing whether each fix held."""
