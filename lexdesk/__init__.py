"""Offline contract triage. The Python API is `lexdesk.library`."""
