"""The curator's pages, under “Terms”, and the calls that read and change the taxonomy."""
