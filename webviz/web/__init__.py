"""The Flask app: the factory, its guards and assets, and the views."""
