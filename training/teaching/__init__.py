"""Simulated teaching, from which the chances of taught answers are calibrated."""
