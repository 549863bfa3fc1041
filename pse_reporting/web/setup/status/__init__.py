"""Status: how the installation is doing, for people and for monitoring."""
