"""The pages of “Import past reports”, and “Units and terms from imports”."""
