"""How often the checker is right about labelled programs. README.md explains the figures."""
