"""Files and folders that are not what they were, or not all there."""

import json
import os
import sys
from dataclasses import replace

import pytest

from lexdesk.core.errors import LibraryError
from lexdesk.core.records import FileState
from lexdesk.jobs.backlog import Stage
from lexdesk.library import Library
from tests.support.importing import pdf, scan, states, text_of, write
from tests.support.processes import LEXDESK, run, unshare

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems have other limits")


@pytest.mark.parametrize("stage", [Stage.READ, Stage.RECOGNISE, Stage.CONCLUDE])
@pytest.mark.parametrize(("event", "cause"), [("vanishes", "No such file"), ("changes", "changed while")])
def test_a_file_that_goes_or_changes_as_it_is_read_loses_nothing(library, room, pool, stage, event, cause):
    write(room, a=pdf("bolts"))
    (contract,) = library.add([room])
    library.set_note(contract.id, "insurance", "Ask Pat")
    write(room, a=scan(f"nuts that it {event} at stage {stage.value}"))

    def meddle(job):
        if job.stage is stage:
            write(room, a=pdf("washers")) if event == "changes" else (room / "a.pdf").unlink()

    pool.meddle = meddle
    (failed,) = library.add([room])
    assert failed.state is FileState.FAILED and cause in failed.message
    assert "bolts" in text_of(library, contract.id)

    pool.reset()
    write(room, a=pdf("washers"))
    assert [replace(again, alerts=()) for again in library.add([room])] == [contract]
    assert "washers" in text_of(library, contract.id)
    assert library.cells(contract.id)["insurance"].note == "Ask Pat"


@linux_only
def test_a_placeholder_is_named_and_is_read_once_its_bytes_arrive(library, room):
    whole = pdf(*["bolts"] * 20)
    write(room, online=b"")
    os.truncate(room / "online.pdf", len(whole))
    (room / ".lease.pdf.icloud").write_bytes(b"bplist00")
    link, online = library.add([room])
    assert "only a link" in link.message
    assert "only a placeholder" in online.message

    before = (room / "online.pdf").stat()
    write(room, online=whole)
    os.utime(room / "online.pdf", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert states(library.add([room]))["online"] is FileState.ANALYSED


@linux_only
def test_a_long_path_is_read_and_one_past_the_limit_is_named(library, room, monkeypatch):
    monkeypatch.chdir(room)
    for depth in range(18):
        os.mkdir("d" * 250)  # noqa: PTH102
        os.chdir("d" * 250)
        if depth == 10:
            write(deep := room.joinpath(*["d" * 250] * 11), **{"n" * 250: pdf("bolts")})
    too_deep, long = sorted(library.add([room]), key=lambda contract: contract.state is FileState.ANALYSED)
    assert (long.state, long.source.path.parent) == (FileState.ANALYSED, deep)
    assert "path is too long" in too_deep.message
    with pytest.raises(LibraryError, match="too long"):
        Library(deep / "deep.lexdesk")


def test_a_closed_folder_a_closed_file_and_a_loop_are_each_told(tmp_path):
    without_rights = unshare()
    write(tmp_path / "private", a=pdf("bolts"))
    write(tmp_path, closed=pdf("nuts"))
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "here").symlink_to(".")
    for name in ("private", "closed.pdf"):
        (tmp_path / name).chmod(0)
    done = run(*without_rights, *LEXDESK, "extract", "--json", tmp_path)
    (tmp_path / "private").chmod(0o700)
    told = {line["path"].rpartition("/")[2]: line["message"] for line in map(json.loads, done.stdout.splitlines())}
    assert done.returncode == 1
    assert told == {
        "private": "The folder can't be listed: Permission denied. Nothing in it was read.",
        "closed.pdf": "The file can't be opened: Permission denied. Check that it is there, and that no other program "
        "has locked it.",
        "loop": "The file can't be opened: Too many levels of symbolic links.",
    }
