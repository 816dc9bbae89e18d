"""Tunes Python's garbage collector."""

import gc


def collect_rarely() -> None:
    """A full collection stops every thread for 0.1 s or more in a large library, and slows an export."""
    gc.set_threshold(50_000, 1, 1000)
