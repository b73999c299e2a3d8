"""Where a solution runs: in processes of its own, or inside the browser's Python."""
