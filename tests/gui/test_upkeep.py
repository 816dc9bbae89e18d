"""Restoring a backup, and notices on contracts that have changed."""

from datetime import date

from lexdesk.derivation.standing import Decision, DecisionKind
from lexdesk.library import Library
from tests.support.libraries import analysis_of, fill
from tests.support.window import BETA, BY_NAME, example_library


def test_a_backup_is_restored_from_the_file_menu(app, tmp_path):
    app.library.back_up(tmp_path / "Monday.lexdesk")
    app.library.remove([app.id_of(BETA)])
    app.choose("File", "Restore from Backup…")
    app.pick_file(tmp_path / "Monday.lexdesk")
    app.click("Restore")
    assert app.names() == BY_NAME
    assert "Restored from Monday.lexdesk" in app.notice


def test_a_wrong_backup_leaves_the_library_open(app, tmp_path):
    (tmp_path / "junk.lexdesk").write_text("junk" * 99)
    app.choose("File", "Restore from Backup…")
    app.pick_file(tmp_path / "junk.lexdesk")
    app.click("Restore")
    assert "not restored" in app.dialog.text()
    assert app.names() == BY_NAME


def test_a_changed_contract_is_listed_and_asks_whether_it_is_the_same(launch, tmp_path):
    path = example_library(tmp_path)
    with Library(path) as library:
        library.renewals.decide(2, Decision(DecisionKind.TERMINATED, date(2026, 9, 1)))
    fill(path, {f"room/property/{BETA}": analysis_of(["1. Another lease."])})
    app = launch(path)
    app.click_sidebar("Changed")
    assert app.names() == [BETA]
    app.click_cell(BETA)
    app.press("Return")
    app.click("Same Contract")
    assert app.library.renewals.of(2).decision.kind is DecisionKind.TERMINATED
    assert app.buttons("Same Contract") == []
    assert app.workspace.snapshot.contracts[2].alerts == ()
