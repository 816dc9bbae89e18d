"""The grid of contracts and fields."""
