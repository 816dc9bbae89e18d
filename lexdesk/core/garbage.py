"""Tunes Python's garbage collector."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_rarely() -> None:
    """A full collection stops every thread for 0.1 s or more in a large library, and slows an export."""
    gc.set_threshold(50_000, 1, 1000)


@contextmanager
def loading_the_program() -> Iterator[None]:
    """Around a program's imports. What they make is never garbage, and looking through it slows the start and exit."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        collect_rarely()
        gc.enable()
        atexit.register(gc.freeze)
