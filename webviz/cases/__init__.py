"""Generating cases, shrinking them, and the suite."""
