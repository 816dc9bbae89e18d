"""The library file alone is the library."""

import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lexdesk.core.errors import LibraryError
from lexdesk.library import Library, restore
from lexdesk.store import Store, database, queries
from tests.support.libraries import analysis_of, fill, library_with
from tests.support.processes import ROOT

TEXTS = {f"{n}.pdf": analysis_of([f"1. The Buyer takes {n} crates."]) for n in range(3)}
KILLED = """
import os, pathlib, sys
from lexdesk.store import Store, database, saved_searches
database.drive_of = lambda _: database.Drive[sys.argv[2]]
store = Store(pathlib.Path(sys.argv[1]))
with store.importing() as db: saved_searches.save(db, "kept", "a" * 90_000)
with store.importing() as db:
    db.execute("DELETE FROM answers")
    saved_searches.save(db, "half", "b" * 9_000_000)
    os._exit(9)
"""


@pytest.fixture
def library(tmp_path):
    with library_with(tmp_path, TEXTS) as library:
        yield library


def note_in(path):
    with Library(path) as library:
        return library.cells(1)["insurance"].note


def test_a_copy_taken_while_it_is_open_has_every_edit(library, tmp_path):
    for count in range(3):
        library.set_note(1, "insurance", f"Note {count}")
        assert note_in(shutil.copy(library.path, tmp_path / f"copy {count}.lexdesk")) == f"Note {count}"


def test_an_edit_that_a_reader_held_up_reaches_the_file_when_that_has_finished(library, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_READERS_AWAITED_MS", 1)
    with closing(Store(library.path)) as other, other.reading() as db:
        queries.contracts(db)
        library.set_note(1, "insurance", "Ask Pat")
    library.contracts()
    assert note_in(shutil.copy(library.path, tmp_path / "copy.lexdesk")) == "Ask Pat"


@pytest.mark.parametrize("drive", ["LOCAL", "SHARED"])
@pytest.mark.parametrize("how", ["backup", "copy", "none"])
def test_a_backup_put_in_its_place_opens_after_a_kill(library, tmp_path, drive, how):
    backup = tmp_path / "backup.lexdesk"
    library.set_note(1, "insurance", "Then")
    library.back_up(backup) if how == "backup" else shutil.copy(library.path, backup)
    library.set_note(1, "insurance", "Now")
    library.close()
    fill(library.path, {"late.pdf": analysis_of([f"Clause {number} applies." for number in range(300)])})
    assert subprocess.run([sys.executable, "-c", KILLED, library.path, drive], cwd=ROOT).returncode == 9
    if how != "none":
        shutil.copy(backup, library.path)
    with Library(library.path) as reopened:
        found = (reopened.cells(1)["insurance"].note, len(reopened.contracts()), list(reopened.saved_searches()))
        assert found == (("Now", 4, ["kept"]) if how == "none" else ("Then", 3, []))
        assert len(reopened.search("crates").contract_ids) == 3


@pytest.mark.parametrize("name", ["0.pdf", "accounts.xlsx", "notes"])
def test_a_backup_replaces_no_other_file(library, tmp_path, name):
    (tmp_path / name).write_bytes(b"%PDF the original")
    with pytest.raises(LibraryError, match="never replaced"):
        library.back_up(tmp_path / name)
    assert (tmp_path / name).read_bytes() == b"%PDF the original"
    for _ in range(2):
        library.back_up(tmp_path / "monday.bak")


@pytest.mark.parametrize("is_damaged", [False, True])
def test_restoring_keeps_the_backup_and_the_library_as_it_was(library, tmp_path, is_damaged):
    library.set_note(1, "insurance", "Then")
    library.back_up(backup := tmp_path / "backup.lexdesk")
    library.set_note(1, "insurance", "Now")
    library.close()
    if is_damaged:
        library.path.write_bytes(b"junk" * 999)
    before = backup.read_bytes()
    kept = restore(backup, library.path)
    assert (note_in(library.path), backup.read_bytes()) == ("Then", before)
    assert kept.read_bytes() == b"junk" * 999 if is_damaged else note_in(kept) == "Now"


def test_a_backup_is_restored_from_a_path_that_is_no_plain_address(library, tmp_path):
    library.set_note(1, "insurance", "Then")
    library.back_up(backup := tmp_path / "Zoë's #1, 100%41.lexdesk")
    like_a_share = Path(rf"\\?\{backup}") if sys.platform == "win32" else backup
    restore(like_a_share, restored := tmp_path / "restored.lexdesk")
    assert note_in(restored) == "Then"


def test_a_bad_backup_or_an_open_library_is_refused(library, tmp_path):
    library.back_up(backup := tmp_path / "backup.lexdesk")
    library.set_note(1, "insurance", "Now")
    (cut := tmp_path / "cut.lexdesk").write_bytes(backup.read_bytes()[:20_000])
    for wrong, cause in ((backup, "open elsewhere"), (cut, "damaged"), (library.path, "itself"), (tmp_path, "no lib")):
        with pytest.raises(LibraryError, match=cause):
            restore(wrong, library.path)
    assert library.cells(1)["insurance"].note == "Now"
    assert not list(tmp_path.glob("*restore*"))
