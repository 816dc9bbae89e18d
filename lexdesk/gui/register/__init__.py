"""People's own columns in the window."""

from lexdesk.gui.register.keeper import RegisterKeeper

__all__ = ["RegisterKeeper"]
