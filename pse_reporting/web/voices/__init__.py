"""Other voices: the form for patients and families, the answers that they are owed, and good care."""
