"""Offline tools: `python -m game`."""
