"""A case, reading it from text, the four stages and the history. Standard library only."""
