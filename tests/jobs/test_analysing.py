"""Scans are shared out page by page."""

from contextlib import closing

import pymupdf

from lexdesk import pipeline
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import FileState
from lexdesk.jobs.backlog import Stage
from lexdesk.jobs.pool import Pool
from lexdesk.jobs.worker_process import WorkerProcess
from lexdesk.library import ImportControl, extract
from tests.support.importing import pdf, scan, states, write


def finishing_order(library, room, **options):
    order = {}

    def note(progress):
        done = [one for one in library.contracts(progress.changed) if one.state is not FileState.WAITING]
        order.update(states(done))

    library.add([room], on_progress=note, **options)
    return list(order)


def test_one_scan_keeps_every_worker_busy_and_reads_as_it_would_in_one(tmp_path, monkeypatch):
    mixed = pymupdf.open(stream=scan("bolts", "nuts", "rivets"))
    mixed.insert_pdf(pymupdf.open(stream=pdf("washers")), start_at=1)
    write(tmp_path, mixed=mixed.tobytes())
    begun, begin = [], WorkerProcess.begin
    monkeypatch.setattr(
        WorkerProcess, "begin", lambda worker, call: (begun.append((worker, call)), begin(worker, call))
    )
    with closing(Pool(size=2)) as pool:
        monkeypatch.setattr("lexdesk.jobs.extraction.Pool", lambda: pool)
        (shared,) = extract([tmp_path])
    recognisers = [worker for worker, call in begun if call.function.__name__ == "recognise"]
    assert (len(recognisers), len(set(recognisers))) == (3, 2)

    (alone,) = pipeline.analyse(tmp_path / "mixed.pdf", ReadOptions())
    assert [line.split()[5] for line in shared.analysis.document.text.splitlines()] == [
        "bolts",
        "washers",
        "nuts",
        "rivets",
    ]
    assert shared.analysis.document.words.tobytes() == alone.analysis.document.words.tobytes()
    assert (shared.analysis.outline, shared.analysis.answers) == (alone.analysis.outline, alone.analysis.answers)


def test_digital_files_go_before_scans_however_large_and_short_scans_before_long(library, room):
    write(room, long=scan("bolts", "nuts"), short=scan("rivets"), digital=pdf("washers") + b"\n" * 1_000_000)
    assert finishing_order(library, room) == ["digital", "short", "long"]


def test_the_contract_that_is_opened_goes_first_even_as_the_twin_of_a_scan(library, room, pool):
    long = scan("bolts", "nuts")
    write(room, a=long, b=long, short=scan("rivets"))
    control = ImportControl()
    pool.meddle = lambda job: control.prefer(2) if job.stage is Stage.READ and job.ids == (1,) else None
    assert finishing_order(library, room, control=control) == ["a", "b", "short"]


def test_a_long_scan_tells_the_time_left_and_a_locked_one_is_shared_too(library, room):
    scanned = pymupdf.open(stream=scan("bolts", "nuts", "rivets", "washers"))
    write(room, locked=scanned.tobytes(user_pw="sesame", encryption=pymupdf.PDF_ENCRYPT_AES_256))
    reports = []
    (added,) = library.add([room], options=ReadOptions(password="sesame"), on_progress=reports.append)
    assert (added.state, added.pages) == (FileState.ANALYSED, 4)
    assert {report.total for report in reports} == {1}
    assert any(report.seconds_left and not report.done for report in reports)
