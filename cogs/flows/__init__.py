"""Exchanges of several steps that both a command and a button lead to."""
