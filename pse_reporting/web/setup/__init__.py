"""Set-up: the administrator's pages."""
