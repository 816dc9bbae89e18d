import os
import re
import sys
import time
from pathlib import Path

import psutil
import pytest

from lexdesk.core.errors import LockedError, UnreadableError
from lexdesk.jobs.worker_process import Call, WorkerProcess
from tests.support import faults
from tests.support.processes import is_running, start, wait_until


@pytest.fixture
def worker():
    worker = WorkerProcess()
    yield worker
    worker.stop()


def test_errors_come_back_and_the_worker_goes_on(worker, capfd):
    with pytest.raises(LockedError, match="needs a password"):
        worker.run(Call(faults.refuse, (), 60))
    with pytest.raises(UnreadableError, match=r"KeyError in faults\.py") as raised:
        worker.run(Call(faults.leak_text, (), 60))
    assert "secret" not in str(raised.value) + "".join(capfd.readouterr())
    assert worker.run(Call(os.getpid, (), 60)) != os.getpid()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (Call(faults.crash, (), 60), "crashed"),
        (Call(faults.hang, (), 0.2), "too long"),
        (Call(faults.hoard, (), 60, memory=150_000_000), "too much memory"),
    ],
)
def test_a_fault_is_named_and_ends_the_worker(worker, call, cause):
    with pytest.raises(UnreadableError, match=cause):
        worker.run(call)
    assert not worker.is_alive


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_sleep_does_not_count_as_freezing_but_spinning_does(worker):
    pid = worker.run(Call(faults.shorten_patience, (0.3,), 60))
    psutil.Process(pid).suspend()
    time.sleep(0.7)
    psutil.Process(pid).resume()
    assert worker.run(Call(os.getpid, (), 60)) == pid
    with pytest.raises(UnreadableError, match="stopped responding"):
        worker.run(Call(re.match, ("(a+)+$", "a" * 60 + "b"), 60))


def test_a_stopped_worker_leaves_no_temporary_file(worker, tmp_path):
    sign = tmp_path / "sign"
    worker.begin(Call(faults.hang, (sign,), 60))
    wait_until(sign.exists)
    assert Path(sign.read_text(), "page.png").exists()
    worker.stop()
    assert not Path(sign.read_text()).exists()


def test_a_worker_ends_with_its_killed_parent_whose_script_has_no_main_guard(tmp_path):
    sign, script = tmp_path / "sign", tmp_path / "script.py"
    script.write_text(
        "import sys\n"
        "from lexdesk.jobs.worker_process import Call, WorkerProcess\n"
        "from tests.support import faults\n"
        "WorkerProcess().run(Call(faults.hang, (sys.argv[1],), 600))\n"
    )
    with start(sys.executable, script, sign) as parent:
        try:
            wait_until(sign.exists)
            children = psutil.Process(parent.pid).children()
        finally:
            parent.kill()
    assert children
    wait_until(lambda: not any(map(is_running, children)))
    assert not Path(sign.read_text()).exists()
