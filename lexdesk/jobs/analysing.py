"""Analysing one contract in the workers. A digital file is one job, and so is each page of a scan."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lexdesk.core.errors import LexDeskError
from lexdesk.jobs import tasks
from lexdesk.jobs.backlog import Backlog, Job, Stage, time_allowed
from lexdesk.jobs.worker_process import Call


@dataclass(eq=False, slots=True)
class Analysing:
    """`task` is called with the original and its recognised pages. `finish` gets its value or the first failure."""

    backlog: Backlog
    task: Callable[..., Any]
    original: tasks.Original
    size: int
    finish: Callable[[Any], None]
    ids: tuple[int, ...] = ()
    recognised: dict[int, bytes] = field(default_factory=dict)
    _pending: dict[int, Job] = field(default_factory=dict)

    def begin(self) -> None:
        self.backlog.count_in(1)
        self._analyse(Stage.READ)

    def _analyse(self, stage: Stage) -> None:
        call = Call(self.task, (self.original, self.recognised), time_allowed(self.size))
        self.backlog.put(Job(stage, call, self.size, self._analysed, self.ids))

    def _analysed(self, reply: object) -> None:
        if isinstance(reply, tasks.Bundle):
            reply = replace(reply, recognised=dict(self.recognised))
        if not isinstance(reply, tasks.Scanned):
            self._end(reply)
            return
        for index in reply.indexes:
            call = Call(tasks.recognise, (self.original, index), time_allowed(self.size))
            self._pending[index] = Job(Stage.RECOGNISE, call, len(reply.indexes), partial(self._keep, index), self.ids)
            self.backlog.put(self._pending[index])

    def _keep(self, index: int, page: bytes | LexDeskError) -> None:
        if self._pending.pop(index, None) is None:  # another page has failed
            return
        if isinstance(page, LexDeskError):
            self._end(page)
            return
        self.recognised[index] = page
        if not self._pending:
            self._analyse(Stage.CONCLUDE)

    def _end(self, reply: object) -> None:
        for job in self._pending.values():
            self.backlog.withdraw(job)
        self._pending.clear()
        self.recognised.clear()
        self.backlog.count_in(-1)
        self.finish(reply)
