"""Timings and sizes beside their targets. Run all with `python -m benchmarks`, or name some."""
