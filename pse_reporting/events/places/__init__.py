"""Where an event arose, which may not be where it was found."""
