"""The work still to do, the order to do it in, and how long it may take."""

import heapq
import itertools
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from lexdesk.jobs.control import ImportControl, Progress
from lexdesk.jobs.tasks import Scanned
from lexdesk.jobs.worker_process import Call

_BYTES_FOR_ANY_FILE = 30_000  # what a file costs whatever its size
_BYTES_FOR_A_SCANNED_PAGE = 100_000  # a digital file of this size takes as long
_ENOUGH_TO_ESTIMATE = 3


class Stage(Enum):
    LIST = auto()  # hash the contracts in a file
    READ = auto()  # analyse one, or else find which of its pages are scanned
    RECOGNISE = auto()  # one scanned page
    CONCLUDE = auto()  # analyse one whose scanned pages are recognised


_TURNS = {Stage.CONCLUDE: 0, Stage.LIST: 1, Stage.READ: 1, Stage.RECOGNISE: 2}


@dataclass(eq=False, slots=True)
class Job:
    """`finish` gets the call's value or its LexDeskError. `size` is the file's bytes, or a scan's pages."""

    stage: Stage
    call: Call
    size: int
    finish: Callable[[Any], None]
    ids: tuple[int, ...] = ()
    is_taken: bool = False

    @property
    def work(self) -> int:
        if self.stage is Stage.CONCLUDE:
            return _BYTES_FOR_ANY_FILE
        return _BYTES_FOR_A_SCANNED_PAGE if self.stage is Stage.RECOGNISE else self.size + _BYTES_FOR_ANY_FILE


def time_allowed(size: int) -> float:
    """Seconds for a job: enough for a slow computer to analyse the densest file of this size."""
    return min(300 + size / 5000, 3600)


class Backlog:
    """Small files go first, so that answers come early. OCR waits for all else, and takes the shortest scan first."""

    def __init__(self, control: ImportControl) -> None:
        self._control = control
        self._heap: list[tuple[int, int, int, Job]] = []
        self._order = itertools.count()
        self._by_id: dict[int, deque[Job]] = defaultdict(deque)
        self._twins: dict[int, int] = {}
        self._left = self._done = self._work_left = self._work_done = self._samples = 0
        self._began = control.clock()

    def put(self, job: Job) -> None:
        order = next(self._order)
        heapq.heappush(self._heap, (_TURNS[job.stage], job.size, -order if job.stage is Stage.READ else order, job))
        for contract_id in job.ids:
            self._by_id[contract_id].append(job)
        self._work_left += job.work

    def take(self) -> tuple[Job, Call] | None:
        job = self._preferred()
        while job is None or job.is_taken:
            if not self._heap:
                return None
            job = heapq.heappop(self._heap)[-1]
        job.is_taken = True
        return job, job.call

    def withdraw(self, job: Job) -> None:
        if not job.is_taken:
            job.is_taken = True
            self._work_left -= job.work

    def finish(self, job: Job, reply: object) -> None:
        self._work_left -= job.work
        if job.stage is not Stage.LIST and not isinstance(reply, Scanned):
            self._work_done += job.work
            self._samples += 1
        job.finish(reply)

    def pair(self, contract_id: int, twin_id: int) -> None:
        """Records that the contract needs no job, as an identical file is already queued."""
        self._twins[contract_id] = twin_id

    def count_in(self, count: int) -> None:
        """Adds to the number of contracts that are not yet done."""
        self._left += count

    def count_done(self, count: int = 1) -> None:
        self._done += count

    def progress(self, changed: tuple[int, ...] = ()) -> Progress:
        seconds_left = None
        if self._samples >= _ENOUGH_TO_ESTIMATE:
            seconds_left = (self._control.clock() - self._began) * self._work_left / self._work_done
        return Progress(self._done, self._done + self._left, seconds_left, changed)

    def _preferred(self) -> Job | None:
        wanted = self._control.preferred
        if wanted is None:
            return None
        for jobs in (self._by_id[wanted], self._by_id[self._twins.get(wanted, wanted)]):
            while jobs:
                if not (job := jobs.popleft()).is_taken:
                    return job
        return None
