"""PNG and GIF of a history."""
