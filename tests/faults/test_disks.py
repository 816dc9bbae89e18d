"""The library's disk is full or read-only, its file is damaged, or it has another user."""

import json
import os
import random
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from lexdesk.core.errors import LibraryError
from lexdesk.core.records import FileState
from lexdesk.library import Library
from tests.support.importing import pdf, states, write
from tests.support.libraries import analysis_of, fill
from tests.support.processes import LEXDESK, run, start, unshare, wait_until

PAGE = 4096


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "kept" / "matter.lexdesk"
    fill(path, {"a.pdf": analysis_of(["1. The Buyer pays on delivery."])})
    with Library(path) as library:
        library.set_note(1, "insurance", "Ask Pat")
    return path


@pytest.fixture
def small_disk(tmp_path):
    """A file system of 3 MB, mounted by a process of its own and reached through that process."""
    mount = 'mount -t tmpfs -o size=3m small "$0" && echo mounted && cat'
    (point := tmp_path / "disk").mkdir()
    with start(*unshare("--map-root-user", "--mount"), "sh", "-c", mount, point, stdin=-1) as holder:
        assert holder.stdout.readline() == "mounted\n"
        inside = ("nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials")
        yield point, Path(f"/proc/{holder.pid}/root{point}"), inside


def fill_up(disk, leaving):
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(4 << 20))
    os.truncate(disk / "filler", (disk / "filler").stat().st_size - leaving)


def test_a_full_disk_stops_the_import_with_its_cause_and_the_import_goes_on_later(path, tmp_path, small_disk, library):
    point, disk, inside = small_disk
    (disk / path.name).write_bytes(path.read_bytes())
    write(tmp_path / "given", **{f"lot {n}": pdf(f"lot {n}") for n in range(20)})
    on_it = ("--library", point / path.name)

    fill_up(disk, leaving=600_000)
    stopped = run(*inside, *LEXDESK, "add", *on_it, tmp_path / "given")
    assert stopped.returncode == 2 and "disk is full" in stopped.stderr

    for leaving in (0, 3 * PAGE):
        fill_up(disk, leaving)
        assert "a.pdf" in run(*inside, *LEXDESK, "search", "--json", *on_it, "pays").stdout
    fill_up(disk, leaving=0)
    assert "No space left" in run(*inside, *LEXDESK, "export", *on_it, point / "all.csv").stderr

    (disk / "filler").unlink()
    for file in disk.iterdir():
        assert file.name.startswith(path.name)
        (path.parent / file.name).write_bytes(file.read_bytes())
    with Library(path) as later:
        assert later.resume()
        assert [contract.state for contract in later.contracts()] == [FileState.ANALYSED] * 21
        assert later.cells(1)["insurance"].note == "Ask Pat"


@pytest.mark.parametrize("closed", ["file", "folder"])
def test_a_read_only_library_is_searched_and_refuses_changes(path, tmp_path, closed):
    command = (*unshare(), *LEXDESK)
    write(tmp_path / "given", b=pdf("bolts"))
    path.chmod(0o400) if closed == "file" else path.parent.chmod(0o500)
    before = path.read_bytes()
    assert "a.pdf" in run(*command, "search", "--json", "--library", path, "pays").stdout
    refused = run(*command, "add", "--library", path, tmp_path / "given")
    assert refused.returncode == 2 and "read-only" in refused.stderr
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == before


@pytest.mark.parametrize("noise", [bytes, random.Random(0).randbytes], ids=["zeros", "noise"])
def test_whichever_page_of_the_file_is_lost_the_library_answers_or_says_that_it_is_damaged(path, noise):
    whole, told = path.read_bytes(), []
    for page in range(0, len(whole), PAGE):
        path.write_bytes(whole[:page] + noise(PAGE) + whole[page + PAGE :])
        try:
            with Library(path) as library:
                assert library.search("pays").contract_ids == [1]
                assert library.cells(1)["insurance"].note == "Ask Pat"
                assert "Buyer" in library.analysis(1).document.text
        except LibraryError as error:
            told.append(str(error))
    assert told
    assert all("damaged" in message for message in told)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes permissions from the folder")
def test_an_empty_file_that_becomes_a_library_becomes_private(tmp_path):
    (path := tmp_path / "new.lexdesk").touch(0o644)
    Library(path).close()
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_window_and_a_command_import_the_same_files_at_once(library, tmp_path):
    given = tmp_path / "given"
    write(given, first=pdf("bolts"))
    (first,) = library.add([given])
    write(given, **{f"lot {n}": pdf(f"lot {n}") for n in range(30)})
    notes = []

    def edit(_):
        notes.append(f"Note {len(notes)}")
        library.set_note(first.id, "insurance", notes[-1])

    with start(*LEXDESK, "add", "--json", "--library", library.path, given) as command:
        wait_until(lambda: len(library.search("supplier").contract_ids) > 1)
        added = library.add([given], on_progress=edit)
        told = [json.loads(line)["state"] for line in command.stdout]
    assert told == ["analysed"] * 31
    assert list(states(added).values()) == [FileState.ANALYSED] * 31
    assert library.contracts() == added
    assert len(library.search("supplier").contract_ids) == 31
    assert (library.cells(first.id)["insurance"].note, len(library.history(first.id))) == (notes[-1], len(notes))
