"""Whole-process benchmarks against independent baselines. Run `python -m benchmarks --help`."""
