"""Other voices: passing good care to the team, and answering patients and their families."""
