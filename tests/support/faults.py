"""Functions that misbehave in a worker process, which imports them by name."""

import os
import signal
import tempfile
import threading
import time
from pathlib import Path

from lexdesk.core.errors import LockedError


def crash(*_):
    os.kill(os.getpid(), signal.SIGSEGV)


def hang(sign_of_life=None):
    if sign_of_life is not None:
        Path(tempfile.gettempdir(), "page.png").write_bytes(b"page")
        draft = Path(f"{sign_of_life}.part")
        draft.write_text(tempfile.gettempdir())
        draft.replace(sign_of_life)
    time.sleep(600)


def hoard():
    hoarded = b"x" * 200_000_000
    hang()
    return hoarded


def leak_text():
    print("secret terms", flush=True)
    raise KeyError("secret terms")


def refuse():
    raise LockedError("It needs a password.")


def shorten_patience(seconds):
    """Starts a second watch on the worker, which takes it for frozen sooner."""
    from lexdesk.jobs import worker_process

    worker_process._FROZEN_SECONDS = seconds
    threading.Thread(target=worker_process._watch_parent, args=(tempfile.gettempdir(),), daemon=True).start()
    return os.getpid()


def with_pid(value):
    return value, os.getpid()
