"""What the benchmarks share: real processes, a synthetic archive, reference data and scorers."""
