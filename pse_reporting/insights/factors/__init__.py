"""What goes with what: the factor maps, which link contributing factors to what went wrong."""
