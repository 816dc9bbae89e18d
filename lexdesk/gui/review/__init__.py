"""One field across many contracts, to be verified one after another."""

from lexdesk.gui.review.view import ReviewView

__all__ = ["ReviewView"]
