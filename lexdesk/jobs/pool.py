"""Worker processes on all cores."""

import threading
import time
from collections.abc import Callable, Generator
from multiprocessing.connection import wait
from typing import Any, TypeVar

import psutil

from lexdesk.jobs import tasks
from lexdesk.jobs.control import ImportControl
from lexdesk.jobs.worker_process import TICK_SECONDS, Call, WorkerProcess

_WORKER_MEMORY = 500 << 20

Tag = TypeVar("Tag")


def worker_count() -> int:
    """One for each core that this process may use, as far as free memory goes."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1
    most = 60  # Windows can't wait on more
    return int(max(1, min(cores, psutil.virtual_memory().available // _WORKER_MEMORY, most)))


class Pool:
    """Workers start as they are needed. One is kept between runs, its models loaded, for quick first answers."""

    def __init__(self, size: int | None = None) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._spare: WorkerProcess | None = None
        self._is_closed = False

    def warm_up(self) -> None:
        with self._lock:
            if self._spare is None and not self._is_closed:
                self._spare = WorkerProcess()
                self._spare.prepare(tasks.warm_up)

    def run(
        self, take: Callable[[], tuple[Tag, Call] | None], control: ImportControl
    ) -> Generator[tuple[Tag, Any], None, None]:
        """Runs calls for as long as `take` gives any, and yields each one's tag with its value or its LexDeskError."""
        size = self._size or worker_count()
        idle: list[WorkerProcess] = []
        busy: dict[WorkerProcess, Tag] = {}
        try:
            while not (control.is_cancelled or self._is_closed):
                is_paused = control.is_paused
                while not is_paused and len(busy) < size and (job := take()) is not None:
                    worker = self._next_worker(idle)
                    busy[worker] = job[0]
                    worker.begin(job[1])
                if busy:
                    wait([worker.connection for worker in busy], TICK_SECONDS)
                elif is_paused:
                    time.sleep(TICK_SECONDS)
                else:
                    return
                for worker in list(busy):
                    if (reply := worker.result()) is not None:
                        idle.append(worker)
                        yield busy.pop(worker), reply[0]
        finally:
            with self._lock:
                if self._spare is None and idle and not self._is_closed and idle[-1].memory < _WORKER_MEMORY:
                    self._spare = idle.pop()
            for worker in (*busy, *idle):
                worker.stop()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._spare is not None:
                self._spare.stop()
                self._spare = None

    def _next_worker(self, idle: list[WorkerProcess]) -> WorkerProcess:
        with self._lock:
            if self._spare is not None:
                idle.append(self._spare)
                self._spare = None
        while idle:
            if (worker := idle.pop()).is_alive:
                return worker
            worker.stop()
        return WorkerProcess()
