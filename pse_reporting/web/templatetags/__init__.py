"""Template filters. Django looks for them only in a package of this name."""
