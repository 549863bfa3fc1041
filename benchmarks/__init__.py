"""The benchmarks behind the manual's figures: each has a module here, with a `run` function."""
