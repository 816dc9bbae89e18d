"""Training for the fields beyond CUAD."""
