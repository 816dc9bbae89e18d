"""Long work: scanning folders, and reading and drawing files in worker processes."""
