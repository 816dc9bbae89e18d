"""Every time is taken twice: by the clock, and in processor time, which other work on the machine disturbs less."""

import os
import statistics
import time
from collections.abc import Callable, Sequence

Times = tuple[float, float]  # seconds by the clock, and of the processor


def _with_children() -> float:
    """Those that have ended."""
    used = os.times()
    return time.process_time() + used.children_user + used.children_system


def now(processor: Callable[[], float] = _with_children) -> Times:
    return time.perf_counter(), processor()


def since(start: Times, processor: Callable[[], float] = _with_children) -> Times:
    end = now(processor)
    return end[0] - start[0], end[1] - start[1]


def timed(job: Callable[[], object]) -> Times:
    start = now()
    job()
    return since(start)


def report(what: str, samples: Sequence[Times]) -> None:
    """Of several samples, the 95th percentile."""
    clock, processor = (
        1000 * (statistics.quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0])
        for times in zip(*samples, strict=True)
    )
    print(f"{what:48} {clock:10,.2f} ms {processor:10,.2f} ms of processor", flush=True)
