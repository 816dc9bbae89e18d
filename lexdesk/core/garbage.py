"""How often Python searches for garbage."""

import gc


def collect_rarely() -> None:
    """A full search stops every thread for 0.1 s or more in a large library, and frequent ones slow an export."""
    gc.set_threshold(50_000, 1, 1000)
