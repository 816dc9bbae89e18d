"""One function over many arguments, on all cores, with the results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from typing import TypeVar

from lexdesk.core.errors import LexDeskError
from lexdesk.jobs.pool import worker_count
from lexdesk.jobs.worker_process import Call, WorkerProcess

_MOST_WORKERS = 4  # the caller can't keep more of them busy
_SECONDS_ALLOWED = 120

Argument = TypeVar("Argument")
Result = TypeVar("Result")


def map_in_workers(function: Callable[[Argument], Result], arguments: Iterable[Argument]) -> Iterator[Result]:
    """Like `map`, which it outruns by one argument for each worker.

    A call that fails in a worker is made again here, so that it gives its result or raises its own error.
    """
    with ExitStack() as stopping:
        idle = _started(stopping)
        if not idle:
            yield from map(function, arguments)
            return
        busy: deque[tuple[WorkerProcess, Argument]] = deque()

        def oldest_result() -> Result:
            worker, argument = busy.popleft()
            idle.append(worker)
            with suppress(LexDeskError):
                result: Result = worker.wait()
                return result
            return function(argument)

        for argument in arguments:
            finished = [] if idle else [oldest_result()]
            (worker := idle.pop()).begin(Call(function, (argument,), _SECONDS_ALLOWED))
            busy.append((worker, argument))
            yield from finished  # only now, so that the worker is busy meanwhile
        while busy:
            yield oldest_result()


def _started(stopping: ExitStack) -> list[WorkerProcess]:
    """None on a single core, and only as many as the system will start."""
    workers: list[WorkerProcess] = []
    count = min(worker_count(), _MOST_WORKERS)
    with suppress(LexDeskError):
        while count > 1 and len(workers) < count:
            workers.append(WorkerProcess())
            stopping.callback(workers[-1].stop)
    return workers
