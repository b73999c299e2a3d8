"""The session that the command and the page share: check, trace and fix, and the report."""
