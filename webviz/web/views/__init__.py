"""One blueprint per feature. A view reads the request, calls one function and returns."""
