"""What the reader and the other whole-window screens are built from."""
