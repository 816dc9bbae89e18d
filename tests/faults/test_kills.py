"""The app is killed with no chance to tidy up."""

import os
import sqlite3
import sys
import time
from contextlib import closing

import psutil
import pytest

from lexdesk.core.records import FileState, Verdict
from lexdesk.library import Library
from tests.support.importing import pdf, scan, text_of, write
from tests.support.libraries import analysis_of, fill
from tests.support.processes import is_running, start, wait_until

IMPORTING = """
import itertools, sys
from lexdesk.jobs import importing
from lexdesk.library import Library

def stall(*_, calls=itertools.count()):
    if next(calls) == int(sys.argv[3]):
        print("stalled", flush=True)
        sys.stdin.read()

importing.fill_in = stall  # called when a file's results are half written
library = Library(sys.argv[1])
library.warm_up()
library.add(sys.argv[2], on_progress=stall)
"""
EDITING = """
import itertools, sys
from lexdesk.library import Library
library = Library(sys.argv[1])
for days in itertools.count(1):
    library.correct(1, "renewal_term", [f"{days} days"])
    print(days, flush=True)
    library.remove([days + 1])
"""


def is_sound(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("INSERT INTO search_terms (search_terms) VALUES ('integrity-check')")
        faults = db.execute("PRAGMA foreign_key_check").fetchall()
        return not faults and db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_an_import_that_is_killed_again_and_again_resumes_and_leaves_nothing_behind(library, room, tmp_path):
    given, scratch = tmp_path / "given", tmp_path / "scratch"
    scratch.mkdir()
    write(given, first=pdf("bolts"))
    (first,) = library.add([given])
    library.mark_absent([first.id], "insurance")
    library.close()
    write(given, scan=scan("nuts", "washers", "rivets"), **{f"lot {n}": pdf(f"lot {n}") for n in range(30)})
    command = (sys.executable, "-c", IMPORTING, library.path, given)
    for moment in ("0", "5", "24"):  # as the workers start, and twice in the thick of it
        with start(*command, moment, stdin=-1, env=os.environ | {"TMPDIR": str(scratch)}) as app:
            assert app.stdout.readline() == "stalled\n"
            workers = psutil.Process(app.pid).children(recursive=True)
            app.kill()
        assert workers
        wait_until(lambda: not any(map(is_running, workers)))  # noqa: B023
        assert not [path for path in scratch.rglob("*") if path.is_file()]
        assert is_sound(library.path)
    with Library(library.path) as reopened:
        assert reopened.cells(first.id)["insurance"].verdict is Verdict.ABSENT
        assert reopened.resume()
        assert [contract.state for contract in reopened.contracts()] == [FileState.ANALYSED] * 32
        assert "rivets" in text_of(reopened, reopened.search("washers").contract_ids[0])
        assert len(reopened.search("supplier").contract_ids) == 32


@pytest.mark.parametrize("delay", [0, 0.003, 0.02])
def test_every_edit_that_was_confirmed_outlives_a_kill(tmp_path, delay):
    path = tmp_path / "matter.lexdesk"
    fill(path, {f"{n}.pdf": analysis_of([f"1. The Buyer pays for lot {n}."]) for n in range(12)})
    with start(sys.executable, "-c", EDITING, path) as app:
        told = [app.stdout.readline()]
        time.sleep(delay)
        app.kill()
        confirmed = int([*told, *app.stdout][-1])
    with Library(path) as library:
        edits = len(library.history(1))
        assert edits in (confirmed, confirmed + 1)
        assert library.cells(1)["renewal_term"].values == (f"P{edits}D",)
        assert sorted(library.search("buyer").contract_ids) == [contract.id for contract in library.contracts()]
    assert is_sound(path)
