"""Measurements and tuning. Run each from the project folder with `python -m benchmarks.NAME`."""
