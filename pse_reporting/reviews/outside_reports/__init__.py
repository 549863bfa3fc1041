"""Reports that are owed to outside bodies, and the sheets that they are copied from."""
