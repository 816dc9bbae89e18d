"""Triage: the ranked list, the editor of rules, and the reader's brief."""
