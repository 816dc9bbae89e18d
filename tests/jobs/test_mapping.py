import os

import psutil
import pytest

from lexdesk.jobs.mapping import map_in_workers
from tests.support import faults


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr("lexdesk.jobs.mapping.worker_count", lambda: 2)


def test_results_come_in_order_from_workers_that_end_with_the_last():
    numbers, pids = zip(*map_in_workers(faults.with_pid, range(7)), strict=True)
    assert numbers == tuple(range(7))
    assert len(set(pids) - {os.getpid()}) == 2
    assert not any(map(psutil.pid_exists, pids))


def test_workers_end_when_the_results_are_abandoned():
    results = map_in_workers(faults.with_pid, range(7))
    pids = [next(results)[1], next(results)[1]]
    results.close()
    assert not any(map(psutil.pid_exists, pids))


def test_the_share_of_a_worker_that_dies_is_done_all_the_same():
    results = map_in_workers(faults.with_pid, range(7))
    _, pid = next(results)
    psutil.Process(pid).kill()
    assert [number for number, _ in results] == list(range(1, 7))


def test_an_error_is_the_functions_own():
    with pytest.raises(ValueError, match="invalid literal"):
        list(map_in_workers(int, ["1", "two"]))
