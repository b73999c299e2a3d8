"""Running a solution to a verdict, tracing it and repairing it."""
