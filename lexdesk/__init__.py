"""Offline contract triage. The Python API is `lexdesk.library`."""

__version__ = "0.3.0"
