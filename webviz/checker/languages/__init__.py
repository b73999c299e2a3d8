"""The languages that can be checked, one object each. `choosing` picks one for a file."""
