"""One contract: its outline, pages and answers side by side."""

from lexdesk.gui.reader.view import ReaderView

__all__ = ["ReaderView"]
