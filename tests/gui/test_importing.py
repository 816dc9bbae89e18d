import csv
import shutil

import pymupdf
import pytest
from PySide6.QtCore import Qt

from lexdesk.core.records import FileState
from tests.support.contracts import NDA, SUBSCRIPTION, contract_pdf, scanned
from tests.support.window import BY_NAME


def states(app):
    return {contract.source.name: contract.state for contract in app.workspace.snapshot.contracts.values()}


@pytest.fixture
def room(tmp_path):
    (tmp_path / "given").mkdir()
    return tmp_path / "given"


@pytest.fixture
def empty(launch, tmp_path):
    return launch(tmp_path / "New.lexdesk")


def test_contracts_dropped_on_the_window_are_analysed_browsed_searched_and_exported(empty, room, tmp_path):
    app = empty
    (room / "subscription.pdf").write_bytes(contract_pdf(SUBSCRIPTION))
    (room / "scan.pdf").write_bytes(scanned(contract_pdf(NDA)))
    (room / "empty.pdf").write_bytes(b"")
    shutil.copy(room / "subscription.pdf", room / "twin.pdf")
    assert app.workspace.welcome.isVisible()

    assert app.drop(room).dropAction() is Qt.DropAction.CopyAction
    assert app.notice == "4 files: 2 analysed, 1 duplicate, 1 could not be read."
    assert app.names() == ["empty.pdf", "scan.pdf", "subscription.pdf", "twin.pdf"]
    app.click("Watch the Folder")
    assert app.library.watched.folders() == [room]
    assert app.texts("anti_assignment")[2] == "Yes"

    app.click_cell("subscription.pdf", "anti_assignment")
    assert "assign" in app.page.preview.body.toPlainText()
    app.press("Return")
    assert app.workspace.reader.field_id == "anti_assignment"
    app.press("Alt+Left")

    app.search("confidential file:scan")
    assert app.names() == ["scan.pdf"]
    app.press("Esc", "Ctrl+Shift+E")
    app.pick_file(tmp_path / "schedule.csv")
    with (tmp_path / "schedule.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [name in row.values() for name, row in zip(app.names(), rows, strict=True)] == [True] * 4
    assert rows[2]["Anti-assignment"] == "Yes"


def test_the_samples_of_the_empty_window_lead_to_a_calendar(empty, tmp_path):
    empty.click("Try it on sample contracts")
    assert list(states(empty).values()) == [FileState.ANALYSED] * 5
    assert empty.page.grid.hasFocus()
    empty.click_sidebar("Renewals")
    empty.click("Export to Calendar…")
    empty.pick_file(tmp_path / "due.ics")
    assert "Brightwell" in (tmp_path / "due.ics").read_text(encoding="utf-8")  # it renews every three months


def test_files_dropped_during_a_pause_are_listed_and_survive_a_quit(launch, empty, room, tmp_path):
    for name in ("first.pdf", "late.pdf"):
        (room / name).write_bytes(b"")
    empty.drop(room / "first.pdf", wait=False)
    empty.click("Pause")
    empty.drop(room / "late.pdf")
    assert states(empty) == {"first.pdf": FileState.WAITING, "late.pdf": FileState.WAITING}
    assert empty.workspace.progress.label.text().startswith("Paused")
    empty.quit()
    assert set(states(launch(tmp_path / "New.lexdesk")).values()) == {FileState.FAILED}


def test_a_cancelled_import_shows_what_is_unread_until_it_is_resumed(empty, room):
    (room / "a.pdf").write_bytes(b"")
    empty.drop(room, wait=False)
    empty.click("Pause")
    empty.click("Cancel")
    assert empty.workspace.progress.label.text() == "1 file not read yet"
    empty.click("Resume")
    assert states(empty) == {"a.pdf": FileState.FAILED}
    assert not empty.workspace.progress.isVisible()


def test_locked_and_failed_files_are_put_right_after_the_batch(app, room):
    pdf = pymupdf.open(stream=contract_pdf(NDA))
    pdf.save(room / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    (room / "late.txt").write_bytes(b"")
    app.choose("File", "Open Folder…")
    app.pick_file(room)
    assert app.dialog is None
    app.click_sidebar("Just added")
    assert app.names() == ["late.txt", "locked.pdf"]

    for password, state in (("wrong", FileState.LOCKED), ("sesame", FileState.ANALYSED)):
        app.click_cell("locked.pdf")
        app.press("Return")
        app.type(password)
        app.press("Return")
        assert states(app)["locked.pdf"] is state

    (room / "late.txt").write_text("The Supplier shall deliver the goods within ten days of each order.")
    app.click_cell("late.txt")
    app.click("Try Again", app.page.preview)
    assert states(app)["late.txt"] is FileState.ANALYSED


def test_a_folder_with_nothing_in_it_is_said_to_be_so(app, tmp_path):
    (tmp_path / "bare").mkdir()
    app.drop(tmp_path / "bare")
    assert app.notice == "No files were found there."
    assert app.names() == BY_NAME


def test_paths_on_the_command_line_are_added(launch, tmp_path):
    app = launch(tmp_path / "New.lexdesk", [tmp_path / "missing.pdf"])
    assert states(app) == {} and "missing.pdf" in app.dialog.text()
