"""Files that hold no past reports: units, bed-days, and the rows of `pse similar` and `pse suggest`."""
