"""Trains and scores the model that reads a question with a passage."""
