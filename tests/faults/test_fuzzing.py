"""Damaged files and endless text, under caps on time and memory. LEXDESK_FUZZ=100 tries a hundred times as many."""

import os
import random
import re

import pymupdf
import pytest

from lexdesk.core.records import FileState
from lexdesk.jobs.worker_process import Call, WorkerProcess
from tests.reading.test_mutations import SAMPLES, with_bytes_changed, with_numbers_changed
from tests.support import runaways
from tests.support.contracts import NDA, contract_pdf
from tests.support.importing import scan

ROUNDS = int(os.environ.get("LEXDESK_FUZZ", "1"))
CAPS = {"seconds": 120, "memory": 1 << 30}
FAULTS = re.compile("internal error|crashed|too long and|memory|stopped responding|ended by the system")
SOUND = SAMPLES | {
    "contract.pdf": (lambda: pymupdf.open(stream=contract_pdf(NDA)).tobytes(expand=255), with_numbers_changed),
    "scan bytes.pdf": (lambda: scan("bolts"), with_bytes_changed),
    "scan numbers.pdf": (lambda: scan("bolts"), with_numbers_changed),
}


def test_a_damaged_file_is_read_or_is_refused_with_a_cause(library, room, pool):
    for name, (make, mutate) in SOUND.items():
        sound = make()
        for number in range(2 * ROUNDS):
            (room / f"{number} {name}").write_bytes(mutate(sound, random.Random(f"{number} {name}")))
    pool.meddle = lambda job: Call(job.call.function, job.call.arguments, **CAPS)
    added = library.add([room])
    assert {contract.source.name: contract.message for contract in added if FAULTS.search(contract.message)} == {}
    assert {contract.state for contract in added} >= {FileState.ANALYSED, FileState.FAILED}
    assert all(one.state in (FileState.ANALYSED, FileState.DUPLICATE) or one.message for one in added)


@pytest.fixture(scope="module")
def worker():
    worker = WorkerProcess()
    yield worker
    worker.stop()


@pytest.mark.parametrize("parser", runaways.PARSERS)
def test_no_pattern_runs_away_on_a_long_repeat(worker, parser):
    for seed in range(ROUNDS):
        assert worker.run(Call(runaways.feed, (parser, seed), **CAPS)) > 0
