"""What background work and repeated requests rely on: counters, leases, failures and sent forms."""
