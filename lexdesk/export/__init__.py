"""Files made from a library."""
