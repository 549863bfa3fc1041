"""Loading a library from a spreadsheet or from a file of shared lessons."""
