"""Watching a program run: its tracers, and the replay that is made of what they record."""
