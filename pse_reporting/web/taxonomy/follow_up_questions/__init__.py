"""Follow-up questions: what the report form also asks when a term is chosen."""
