"""Dialogs. Each is shown with `open()`, so none stops the event loop or an import."""
