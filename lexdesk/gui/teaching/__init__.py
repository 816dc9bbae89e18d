"""Teaching a field from example passages."""

from lexdesk.gui.teaching.teacher import Teacher

__all__ = ["Teacher"]
