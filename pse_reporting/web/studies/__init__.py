"""The Research pages: expert reviews and studies of term pairs."""
