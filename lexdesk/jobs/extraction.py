"""Analysing files on all cores without storing anything."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from lexdesk.core.analysis import Outcome
from lexdesk.core.errors import LexDeskError, UnreadableError
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source
from lexdesk.jobs import tasks
from lexdesk.jobs.analysing import Analysing
from lexdesk.jobs.backlog import Backlog, Job, Stage, time_allowed
from lexdesk.jobs.control import ImportControl, Progress
from lexdesk.jobs.pool import Pool
from lexdesk.jobs.scanning import Paths, scan
from lexdesk.jobs.worker_process import Call


def outcomes(paths: Paths, options: ReadOptions, on_progress: Callable[[Progress], None]) -> Iterator[Outcome]:
    control = ImportControl()
    found, backlog = scan(paths, control), Backlog(control)
    ready = deque(Outcome.failed(Source(Path(path)), UnreadableError(cause)) for path, cause in found.problems.items())

    def listed(path: Path, parts: list[tasks.FilePart] | LexDeskError) -> None:
        backlog.count_in(-1)
        if isinstance(parts, LexDeskError):
            ready.append(Outcome.failed(Source(path), parts))
            return
        for part in parts:
            if part.failure is None:
                begin(part, {})
            else:
                ready.append(part.failure)

    def begin(part: tasks.FilePart, recognised: dict[int, bytes]) -> None:
        original = tasks.Original(part.source, part.digest, options)
        Analysing(backlog, tasks.analyse, original, part.size, partial(analysed, part), recognised=recognised).begin()

    def analysed(part: tasks.FilePart, reply: Outcome | tasks.Bundle | LexDeskError) -> None:
        if isinstance(reply, tasks.Bundle):
            for inner in part.divided(reply.parts):
                begin(inner, reply.recognised_in(inner.source))
        else:
            ready.append(Outcome.failed(part.source, reply) if isinstance(reply, LexDeskError) else reply)

    def reported() -> Iterator[Outcome]:
        backlog.count_done(len(ready))
        on_progress(backlog.progress())
        while ready:
            yield ready.popleft()

    for path, (size, _) in found.files.items():
        call = Call(tasks.list_parts, (Path(path),), time_allowed(size))
        backlog.put(Job(Stage.LIST, call, size, partial(listed, Path(path))))
    backlog.count_in(len(found.files))
    yield from reported()
    with closing(Pool()) as pool, closing(pool.run(backlog.take, control)) as replies:
        for job, reply in replies:
            backlog.finish(job, reply)
            yield from reported()
