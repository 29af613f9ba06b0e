"""From the result of a command to its output: text, JSON, CSV, pictures and pages."""
