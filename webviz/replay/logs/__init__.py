"""Comparing a debug log with the true game."""
