"""The known mistakes, and diagnosis from a wrong number."""
