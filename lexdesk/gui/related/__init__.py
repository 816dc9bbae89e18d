"""Agreements with their amendments, and versions of one document."""
