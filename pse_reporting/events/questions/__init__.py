"""A hospital's own questions: saving their sets, asking them, and storing the answers."""
