import os
import threading
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from lexdesk.core.errors import UnreadableError
from lexdesk.jobs.backlog import Backlog, Job, Stage
from lexdesk.jobs.control import ImportControl
from lexdesk.jobs.pool import Pool, worker_count
from lexdesk.jobs.worker_process import Call
from tests.support import faults

PID = Call(os.getpid, (), 60)


@pytest.fixture
def pool():
    with closing(Pool(size=2)) as pool:
        yield pool


def taking(**calls):
    pending = iter(calls.items())
    return lambda: next(pending, None)


def job(size, *ids):
    return Job(Stage.READ, PID, size, lambda reply: None, ids)


def test_calls_run_side_by_side_and_one_worker_is_kept_until_closing(pool):
    first = dict(pool.run(taking(a=PID, b=PID), ImportControl()))
    kept = dict(pool.run(taking(c=PID), ImportControl()))["c"]
    assert first["a"] != first["b"]
    assert [pid for pid in first.values() if psutil.pid_exists(pid)] == [kept]
    pool.close()
    assert not psutil.pid_exists(kept)


def test_a_worker_that_has_grown_large_is_not_kept(pool, monkeypatch):
    monkeypatch.setattr("lexdesk.jobs.pool._WORKER_MEMORY", 1)
    assert not psutil.pid_exists(dict(pool.run(taking(a=PID), ImportControl()))["a"])


@pytest.mark.parametrize(("cores", "free_megabytes", "workers"), [(8, 16_000, 8), (8, 1_600, 3), (2, 100, 1)])
def test_workers_are_sized_to_cores_and_memory(monkeypatch, cores, free_megabytes, workers):
    monkeypatch.setattr(psutil, "Process", lambda: SimpleNamespace(cpu_affinity=lambda: range(cores)))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free_megabytes << 20))
    assert worker_count() == workers


def test_the_rest_finish_after_a_crash():
    with closing(Pool(size=1)) as pool:
        replies = dict(pool.run(taking(bad=Call(faults.crash, (), 60), good=PID), ImportControl()))
    assert isinstance(replies["bad"], UnreadableError)
    assert isinstance(replies["good"], int)


def test_cancelling_ends_a_call_that_is_under_way(pool):
    control, before = ImportControl(), set(psutil.Process().children())
    tags = []
    for tag, _ in pool.run(taking(slow=Call(faults.hang, (), 600), quick=PID), control):
        tags.append(tag)
        control.cancel()
    pool.close()
    assert tags == ["quick"]
    assert not [child for child in set(psutil.Process().children()) - before if "spawn_main" in str(child.cmdline())]


@pytest.mark.parametrize(("action", "finished"), [(ImportControl.resume, ["a"]), (ImportControl.cancel, [])])
def test_nothing_begins_during_a_pause(pool, action, finished):
    control, take = ImportControl(), taking(a=PID)

    def take_unless_paused():
        assert not control.is_paused
        return take()

    control.pause()
    threading.Timer(0.15, action, [control]).start()
    assert list(dict(pool.run(take_unless_paused, control))) == finished


def test_small_files_go_first_unless_one_is_preferred():
    control = ImportControl()
    backlog = Backlog(control)
    for size, contract_id in ((900, 1), (10, 2), (500, 3), (20, 4)):
        backlog.put(job(size, contract_id))
    first = backlog.take()
    control.prefer(1)
    assert [taken.ids[0] for taken, _ in (first, *iter(backlog.take, None))] == [2, 1, 4, 3]


def test_time_left_follows_the_work_left_and_leaves_out_pauses(monkeypatch):
    now = [100.0]
    monkeypatch.setattr("lexdesk.jobs.control.time.monotonic", lambda: now[0])
    control = ImportControl()
    backlog = Backlog(control)
    for _ in range(9):
        backlog.put(job(1000))
        backlog.count_in(1)
    assert backlog.progress().seconds_left is None
    for _ in range(3):
        now[0] += 2
        backlog.finish(backlog.take()[0], None)
        backlog.count_in(-1)
        backlog.count_done()
    control.pause()
    now[0] += 3600
    control.resume()
    progress = backlog.progress()
    assert (progress.done, progress.total, progress.seconds_left) == (3, 9, 12)
