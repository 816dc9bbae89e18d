"""One spawned process that runs functions for its parent. Whatever happens to it, the parent gets an answer."""

import gc
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import Any

import psutil

from lexdesk.core.errors import LexDeskError, UnreadableError

TICK_SECONDS = 0.05
_FROZEN_SECONDS = 120.0  # of processor time: native code that keeps Python from running for so long has hung
_ONE_THREAD = ("OMP_THREAD_LIMIT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS")
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # at the usual 700, a seventh of reading goes on looking for garbage
_start_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class Call:
    """`function` is sent by name. The worker is stopped once it passes either limit."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    seconds: float
    memory: int = min(4 << 30, psutil.virtual_memory().total // 2)


class WorkerProcess:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, far_end = context.Pipe()
        try:
            # Whatever a reader writes goes here, and is removed even if the worker is killed.
            scratch = tempfile.mkdtemp(prefix="lexdesk-")
            self._remove_scratch = weakref.finalize(self, shutil.rmtree, scratch, ignore_errors=True)
            self._process = context.Process(target=_serve, args=(far_end, scratch), daemon=True)
            _start_without_main(self._process)
        except OSError as error:
            raise LexDeskError(f"LexDesk can't start a process to read files: {error.strerror}.") from error
        finally:
            far_end.close()
        self._usage = psutil.Process(self._process.pid)
        self._stop_lock = threading.Lock()
        self._seconds_left = self._checked_at = 0.0
        self._memory_allowed = 0

    @property
    def is_alive(self) -> bool:
        return not self.connection.closed and self._process.is_alive()

    @property
    def memory(self) -> int:
        try:
            return int(self._usage.memory_info().rss)
        except psutil.NoSuchProcess:
            return 0

    def prepare(self, function: Callable[[], None]) -> None:
        """Has the worker run `function` ahead of any call, with no reply."""
        with suppress(OSError):
            self.connection.send((function, None))

    def begin(self, call: Call) -> None:
        self._seconds_left, self._memory_allowed, self._checked_at = call.seconds, call.memory, time.monotonic()
        with suppress(OSError):  # a dead worker is found out by `result`
            self.connection.send((call.function, call.arguments))

    def result(self, timeout: float = 0.0) -> tuple[Any] | None:
        """The call's value in a tuple, or None while it runs. A failure is given as a LexDeskError, not raised."""
        try:
            if self.connection.poll(timeout):
                return (self.connection.recv(),)
            cause = self._excess()
        except (EOFError, OSError):
            self._process.join(1)
            cause = _cause_of_death(self._process.exitcode)
        if cause is None:
            return None
        self.stop()
        return (UnreadableError(cause),)

    def run(self, call: Call) -> Any:
        self.begin(call)
        return self.wait()

    def wait(self) -> Any:
        """The value of the call that was begun. Raises its failure."""
        while (reply := self.result(TICK_SECONDS)) is None:
            pass
        if isinstance(reply[0], LexDeskError):
            raise reply[0]
        return reply[0]

    def kill(self) -> None:
        """May be called from any thread. The thread that uses the worker then finds it dead."""
        with suppress(psutil.Error):
            for child in self._usage.children():  # an installed Tesseract
                child.kill()
        self._process.kill()

    def stop(self) -> None:
        with self._stop_lock:
            self.kill()
            self._process.join(5)
            self.connection.close()
            self._remove_scratch()

    def _excess(self) -> str | None:
        now = time.monotonic()
        # A long gap means that the computer slept, which is not the file's fault.
        self._seconds_left -= min(now - self._checked_at, 1.0)
        self._checked_at = now
        if self._seconds_left < 0:
            return "Reading it took far too long and was stopped. The file may be damaged."
        if self.memory > self._memory_allowed:
            return "Reading it needed too much memory and was stopped. The file may be damaged."
        return None


def _cause_of_death(exit_code: int | None) -> str:
    if sys.platform != "win32" and exit_code == -signal.SIGPROF:
        return "The reader stopped responding on it. The file may be damaged."
    if exit_code == -9:
        return "The reader was ended by the system, most likely for lack of memory. Close other programs and retry."
    return f"The reader crashed on it (code {exit_code}). The file may be damaged."


def _start_without_main(process: multiprocessing.process.BaseProcess) -> None:
    """A spawned process runs its parent's script again, which would break a script with no `__main__` guard."""
    with _start_lock:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            process.start()
        finally:
            sys.modules["__main__"] = main


def _serve(connection: Connection, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(dict.fromkeys(_ONE_THREAD, "1"))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    tempfile.tempdir = scratch
    # Native libraries print, at times a file's own words, and standard output may be a stream of JSON.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    threading.Thread(target=_watch_parent, args=(scratch,), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            function, arguments = connection.recv()
            reply = _attempt(function, arguments or ())
            if arguments is not None:
                connection.send(reply)
    shutil.rmtree(scratch, ignore_errors=True)


def _attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    try:
        return function(*arguments)
    except LexDeskError as error:
        return error
    except MemoryError:
        return UnreadableError("There was not enough memory to read it. Close other programs and retry.")
    except Exception as error:  # only the place is told, as the error's text may quote the contract
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"
        return UnreadableError(f"LexDesk had an internal error on this file ({place}). Print it to PDF, and add that.")


def _watch_parent(scratch: str) -> None:
    """Ends this process with its parent. The timer ends a frozen one too, and stops while the computer sleeps."""
    parent = multiprocessing.parent_process()
    while parent is not None and parent.is_alive():
        if sys.platform != "win32":  # where a frozen one is left to its parent's time limit
            signal.setitimer(signal.ITIMER_PROF, _FROZEN_SECONDS)
        parent.join(_FROZEN_SECONDS / 10)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)
