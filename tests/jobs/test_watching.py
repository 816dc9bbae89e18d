import os

import pytest

from lexdesk.core.errors import LexDeskError
from lexdesk.core.records import FileState
from lexdesk.jobs import watching
from lexdesk.library import Library

LONG_AGO = 1_600_000_000


def save(path, text="The Seller shall deliver the goods to the Buyer on the first day of each month."):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"SUPPLY AGREEMENT {path.name}\n\n{text}\n")
    os.utime(path, (LONG_AGO, LONG_AGO))


@pytest.fixture
def folder(tmp_path):
    for name in ("a.txt", "b.txt", "c.txt"):
        save(tmp_path / "drive" / name)
    return tmp_path / "drive"


@pytest.fixture
def library(tmp_path, folder, monkeypatch):
    monkeypatch.setattr(watching, "_PAUSE_SECONDS", 0)
    with Library(tmp_path / "test.lexdesk") as library:
        library.watched.add(folder)
        yield library


def catch_up(library):
    look = library.watched.look()
    if look.to_read:
        library.resume()
    return look


def test_new_changed_moved_and_deleted_files_are_picked_up(library, folder, tmp_path):
    catch_up(library)
    assert library.watched.news().new == {1, 2, 3}
    library.watched.mark_seen()
    library.set_note(2, "parties", "Ask Dana")
    assert catch_up(library) == watching.Look([], False, 0, [])

    save(folder / "a.txt", "The Seller shall deliver nothing at all to the Buyer.")
    save(folder / "deeper" / "d.txt")
    (folder / "b.txt").rename(folder / "deeper" / "renamed.txt")
    (folder / "c.txt").rename(tmp_path / "c.txt")
    catch_up(library)
    assert library.watched.news() == watching.News({4}, {1}, {2}, {3})
    assert (library.contract(2).source.name, library.contract(2).message) == ("renamed.txt", "")
    assert library.cells(2)["parties"].note == "Ask Dana"
    assert (library.contract(3).message, bool(library.analysis(3))) == (watching.MISSING, True)
    library.watched.mark_seen()
    assert (catch_up(library).changed, library.watched.news().all) == ([], set())

    (tmp_path / "c.txt").rename(folder / "c.txt")
    catch_up(library)
    assert [(one.state, one.message) for one in library.contracts()] == [(FileState.ANALYSED, "")] * 4


def test_a_file_is_waited_for_while_it_is_written(library, folder, monkeypatch):
    monkeypatch.setattr(watching, "QUIET_SECONDS", 3600)
    (folder / "a.txt").touch()
    save(folder / "download.pdf.crdownload")
    monkeypatch.setattr(watching.time, "sleep", lambda _: save(folder / "b.txt", "It has grown, under an old date."))
    assert library.watched.look().settling == 2
    assert [contract.source.name for contract in library.contracts()] == ["c.txt"]


@pytest.mark.parametrize("leaves_a_mount_point", [False, True])
def test_an_unreachable_drive_changes_nothing(library, folder, tmp_path, leaves_a_mount_point):
    library.watched.look()
    before = library.contracts()
    folder.rename(tmp_path / "away")
    if leaves_a_mount_point:
        folder.mkdir()
    assert library.watched.look() == watching.Look([], False, 0, [folder])
    assert library.contracts() == before


def test_a_removed_contract_is_not_brought_back_until_its_file_changes(library, folder):
    library.watched.look()
    library.remove([2])
    assert library.watched.look().changed == []
    save(folder / "b.txt", "Another contract under the same name.")
    assert library.watched.look().changed == [4]


def test_only_folders_are_watched_and_only_until_removed(library, folder):
    with pytest.raises(LexDeskError, match="not a folder"):
        library.watched.add(folder / "a.txt")
    library.watched.remove(folder)
    assert (library.watched.folders(), library.watched.look().changed) == ([], [])
