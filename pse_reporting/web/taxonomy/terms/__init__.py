"""Terms: the curator's tree, in which axes and terms are added, edited, merged and split."""
