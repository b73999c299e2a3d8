"""Known mistakes, generating and shrinking cases, and the checker. Standard library only."""
