"""`make bench`. The methods are described in docs/performance.md."""
