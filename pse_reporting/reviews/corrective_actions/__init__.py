"""Actions: what a review decides to do, who does it, and whether the fix held."""
