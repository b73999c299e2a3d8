"""A running program's replay: its snake from its variables, its lines, and the ones to blame."""
