"""The library file: one SQLite database that holds files, results, and what people entered."""

from lexdesk.store.database import Store

__all__ = ["Store"]
