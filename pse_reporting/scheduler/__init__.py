"""The worker: which background jobs there are, and in what order a sweep runs them."""
