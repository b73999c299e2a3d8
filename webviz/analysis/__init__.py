"""From a program's syntax tree and traces to its snake and the lines to blame, in any language."""
