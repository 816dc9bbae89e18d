"""Differences in wording: between two contracts, and in one clause across many."""

from lexdesk.gui.compare.versions import VersionsView
from lexdesk.gui.compare.wordings import WordingsView

__all__ = ["VersionsView", "WordingsView"]
