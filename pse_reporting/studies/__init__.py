"""Research: expert reviews of similar cases, and studies of term pairs."""
