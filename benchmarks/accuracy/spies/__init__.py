"""Watching single lines of a program, with none of the checker's tracers."""
