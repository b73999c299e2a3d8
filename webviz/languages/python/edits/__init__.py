"""The edits that could fix a Python program, and running one within a budget of steps."""
