"""“Which column is which?” and “What do its values mean?”: reading a sheet as past reports."""
