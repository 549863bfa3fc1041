"""People, units and roles: who may sign in, and what each may do."""
