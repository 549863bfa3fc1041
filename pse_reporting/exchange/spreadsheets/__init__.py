"""Reading CSV files and workbooks whose headings are not known beforehand, and writing workbooks."""
