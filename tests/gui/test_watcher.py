import os

import pytest
from PySide6.QtCore import Qt

from tests.support.libraries import analysis_of, library_with


def write(path, text):
    """As a file that was finished long ago."""
    path.write_text(f"The Supplier shall deliver {text} within ten days of each order.")
    os.utime(path, (1e9, 1e9))


@pytest.fixture
def drive(tmp_path):
    (tmp_path / "drive").mkdir()
    for name in ("kept", "deleted", "moved"):
        write(tmp_path / "drive" / f"{name}.txt", f"the {name} goods")
    return tmp_path / "drive"


def test_a_watched_folder_is_followed_at_the_start_and_while_open(launch, drive, tmp_path):
    with library_with(tmp_path, {path: analysis_of([path.read_text()]) for path in drive.iterdir()}) as library:
        library.watched.add(drive)
    (drive / "deleted.txt").unlink()
    (drive / "moved.txt").rename(drive / "renamed.txt")
    write(drive / "late.txt", "the late goods")

    app = launch(library.path)
    assert app.notice == "In the watched folders since last time: 1 new, 1 moved, 1 missing."
    app.click("Show")
    spoken = app.texts(0, Qt.ItemDataRole.AccessibleTextRole)
    assert spoken == ["deleted.txt, Missing", "late.txt, New", "renamed.txt, Moved"]
    app.click("Mark as Seen")
    assert len(app.names()) == 4

    drive.rename(tmp_path / "unplugged")
    app.workspace.watcher.look()
    app.settle()
    assert app.notice.startswith("Out of reach")
    assert len(app.names()) == 4


def test_folders_are_watched_and_let_go_in_a_dialog(app, tmp_path):
    (tmp_path / "inbox").mkdir()
    app.choose("File", "Watched Folders…")
    app.click("Watch a Folder…")
    app.pick_file(tmp_path / "inbox")
    assert app.dialog.folders.item(0).text() == str(tmp_path / "inbox")
    app.click("Stop Watching")
    assert app.library.watched.folders() == []
