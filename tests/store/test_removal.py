import sqlite3
from contextlib import closing

import pytest

from lexdesk.core.records import FileState
from lexdesk.store import database, encoding
from lexdesk.store.drives import Drive
from tests.support.libraries import analysis_of, fill, found, library_with

SECRET = analysis_of(["1. Xqzvjk Limited sells the zqxwvk."], parties=found("Xqzvjk Limited", "Xqzvjk Limited"))
OTHERS = {f"{n}.pdf": analysis_of([f"1. The Buyer takes {n} crates."]) for n in range(8)}


@pytest.mark.parametrize("drive", [Drive.LOCAL, Drive.SHARED])
def test_removal_leaves_no_trace_in_the_file_or_its_journal(tmp_path, monkeypatch, drive):
    monkeypatch.setattr(database, "drive_of", lambda _: drive)
    original = tmp_path / "qjzkvx.pdf"
    original.write_bytes(b"the original")
    later = analysis_of(["1. Xqzvjk Limited sells the wvkxqz."])
    traces = [b"qzvjk", b"qxwvk", b"vkxqz", b"qjzkvx", b"kvzqjx"]
    traces += [encoding.encode_text(analysis.document.text) for analysis in (SECRET, later)]

    def left():
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("test.lexdesk*"))
        return [trace for trace in traces if trace in stored]

    with library_with(tmp_path, {original.name: SECRET, **OTHERS}) as library:
        library.confirm([1], "parties")
        library.set_note(1, "parties", "Ask kvzqjx")
        fill(library.path, {original.name: later}, content=b"a later version")
        assert left() == traces
        library.remove([1])
        assert left() == []
        assert len(library.search("crates").contract_ids) == len(OTHERS)
        assert library.undo() == library.history() == []
    assert original.read_bytes() == b"the original"
    with closing(sqlite3.connect(library.path)) as connection:
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []


def test_a_duplicate_keeps_the_text_and_review_of_a_removed_contract(tmp_path):
    with library_with(tmp_path, {"a.pdf": SECRET, "b.pdf": SECRET}) as library:
        library.confirm([1], "parties")
        library.remove([1])
        assert library.contract(2).state is FileState.ANALYSED
        assert library.cells(2)["parties"].verdict is not None
        assert library.search("zqxwvk").contract_ids == [2]
