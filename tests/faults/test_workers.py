"""A worker crashes, hangs or runs out of memory in the middle of real work."""

import signal
import sys

import pytest

from lexdesk.core.errors import UnreadableError
from lexdesk.core.records import FileState
from lexdesk.jobs import tasks
from lexdesk.jobs.backlog import Stage
from lexdesk.jobs.worker_process import Call
from tests.support import faults
from tests.support.importing import pdf, scan, states, write


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_each_fault_marks_its_own_file_and_the_rest_finish(library, room, pool):
    calls = {
        "crashed": Call(faults.crash, (), 60),
        "too long": Call(faults.hang, (), 0.1),
        "too much memory": Call(faults.hoard, (), 60, memory=100_000_000),
        "ended by the system": Call(signal.raise_signal, (signal.SIGKILL,), 60),
        "not enough memory": Call(bytearray, (1 << 60,), 60),
    }
    write(room, sound=pdf("bolts", "nuts"), **{cause: pdf(cause) for cause in calls})
    pool.meddle = lambda job: job.stage is Stage.READ and calls.get(job.call.arguments[0].source.path.stem)
    added = library.add([room])
    assert states(added) == {"sound": FileState.ANALYSED} | dict.fromkeys(calls, FileState.FAILED)
    assert all(one.source.path.stem in one.message for one in added if one.state is FileState.FAILED)

    pool.reset()
    assert set(states(library.reanalyse([one.id for one in added])).values()) == {FileState.ANALYSED}


def test_a_fault_on_one_page_fails_the_scan_and_spares_its_other_pages(library, room, pool):
    write(room, bad=scan("bolts", "nuts", "rivets"), good=pdf("washers"))
    pool.meddle = lambda job: job.stage is Stage.RECOGNISE and Call(faults.leak_text, (), 60)
    reports = []
    added = library.add([room], on_progress=reports.append)
    assert states(added) == {"bad": FileState.FAILED, "good": FileState.ANALYSED}
    assert pool.stages.count(Stage.RECOGNISE) == 1
    assert (reports[-1].done, reports[-1].total) == (2, 2)


def test_a_page_that_crashes_its_renderer_is_an_error_and_the_next_is_drawn(library, room, monkeypatch):
    write(room, a=pdf("bolts"))
    (contract,) = library.add([room])
    page, renderer = library.analysis(contract.id).document.pages[0], library.page_renderer(contract.id)
    with monkeypatch.context() as patch, pytest.raises(UnreadableError, match="crashed"):
        patch.setattr(tasks, "render", faults.crash)
        renderer.render(page, 1)
    assert renderer.render(page, 1).height == 200
