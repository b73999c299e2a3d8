"""The Flask app: a factory, and one blueprint per feature."""
