"""The work still to do, the order to do it in, and how long it may take."""

import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lexdesk.jobs.control import ImportControl, Progress
from lexdesk.jobs.worker import Call

_BYTES_FOR_ANY_FILE = 30_000  # what a file costs whatever its size
_ENOUGH_TO_ESTIMATE = 3


@dataclass(eq=False, slots=True)
class Job:
    """`finish` gets the call's value or its LexDeskError. The job stands for `count` contracts."""

    call: Call
    size: int
    finish: Callable[[Any], Any]
    ids: tuple[int, ...] = ()
    count: int = 1
    is_analysis: bool = True
    is_taken: bool = False


def time_allowed(size: int) -> float:
    """Enough for a slow computer to recognise a scan that is packed as tightly as any."""
    return 300 + size / 1000


class Backlog:
    """Small files go first, so that answers come early and digital files don't wait behind scans."""

    def __init__(self, control: ImportControl) -> None:
        self._control = control
        self._heap: list[tuple[int, int, Job]] = []
        self._order = itertools.count()
        self._by_id: dict[int, Job] = {}
        self._left = self._done = self._work_left = self._work_done = self._analyses = 0
        self._began = control.clock()

    def put(self, job: Job) -> None:
        order = next(self._order)
        heapq.heappush(self._heap, (job.size, -order if job.is_analysis else order, job))
        self._by_id.update(dict.fromkeys(job.ids, job))
        self._left += job.count
        self._work_left += _work(job)

    def take(self) -> tuple[Job, Call] | None:
        if self._control.preferred in self._by_id and not self._by_id[self._control.preferred].is_taken:
            job = self._by_id[self._control.preferred]
        else:
            while self._heap and self._heap[0][2].is_taken:
                heapq.heappop(self._heap)
            if not self._heap:
                return None
            job = self._heap[0][2]
        job.is_taken = True
        return job, job.call

    def finished(self, job: Job) -> None:
        self._left -= job.count
        self._work_left -= _work(job)
        if job.is_analysis:
            self._work_done += _work(job)
            self._analyses += 1

    def count_in(self, count: int) -> None:
        """Contracts that wait for another's job."""
        self._left += count

    def count_done(self, count: int = 1) -> None:
        self._done += count

    def progress(self, changed: tuple[int, ...] = ()) -> Progress:
        seconds_left = None
        if self._analyses >= _ENOUGH_TO_ESTIMATE:
            seconds_left = (self._control.clock() - self._began) * self._work_left / self._work_done
        return Progress(self._done, self._done + self._left, seconds_left, changed)


def _work(job: Job) -> int:
    return job.size + _BYTES_FOR_ANY_FILE
