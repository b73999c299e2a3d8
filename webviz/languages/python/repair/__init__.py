"""Searching for a small edit that makes a Python solution pass."""
