"""Asking a question, and adding a field with a question or with example passages."""

from lexdesk.gui.teaching.asking import QuestionView
from lexdesk.gui.teaching.teacher import Teacher

__all__ = ["QuestionView", "Teacher"]
