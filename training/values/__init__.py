"""Training for the ranker that picks the parties."""
