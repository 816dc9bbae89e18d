"""Answers to the catalogue's fields, from the sections of the whole contract."""
