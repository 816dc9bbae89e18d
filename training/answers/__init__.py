"""Trains the models that score sentences and decide each field."""
