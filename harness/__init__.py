"""Real parts for the tests and benchmarks: a server, a browser and PostgreSQL."""
