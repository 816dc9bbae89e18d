"""Analysing files on all cores without storing anything."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from lexdesk.core.analysis import Outcome
from lexdesk.core.errors import LexDeskError, UnreadableError
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source
from lexdesk.jobs import tasks
from lexdesk.jobs.backlog import Backlog, Job, time_allowed
from lexdesk.jobs.control import ImportControl, Progress
from lexdesk.jobs.pool import Pool
from lexdesk.jobs.scanning import Paths, scan
from lexdesk.jobs.worker import Call


def outcomes(paths: Paths, options: ReadOptions, on_progress: Callable[[Progress], None]) -> Iterator[Outcome]:
    control = ImportControl()
    found, backlog = scan(paths, control), Backlog(control)

    def listed(path: Path, parts: list[tasks.Part] | LexDeskError) -> list[Outcome]:
        if isinstance(parts, LexDeskError):
            return [tasks.failure(Source(path), parts)]
        for part in parts:
            if part.failure is None:
                call = Call(tasks.analyse, (part.source, options), time_allowed(part.size))
                backlog.put(Job(call, part.size, partial(analysed, part.source)))
        return [part.failure for part in parts if part.failure is not None]

    def analysed(source: Source, outcome: Outcome | LexDeskError) -> list[Outcome]:
        return [tasks.failure(source, outcome) if isinstance(outcome, LexDeskError) else outcome]

    for path, (size, _) in found.files.items():
        call = Call(tasks.list_parts, (Path(path),), time_allowed(size))
        backlog.put(Job(call, size, partial(listed, Path(path)), is_analysis=False))
    backlog.count_done(len(found.problems))
    on_progress(backlog.progress())
    for path, cause in found.problems.items():
        yield tasks.failure(Source(Path(path)), UnreadableError(cause))
    with closing(Pool()) as pool, closing(pool.run(backlog.take, control)) as replies:
        for job, reply in replies:
            backlog.finished(job)
            for outcome in job.finish(reply):
                backlog.count_done()
                on_progress(backlog.progress())
                yield outcome
