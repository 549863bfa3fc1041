"""What goes with what: the pages and calls of the factor maps."""
