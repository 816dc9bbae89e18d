import sys
import threading

import pytest

from lexdesk.gui.crash_handler import CrashHandler, log_path

SECRET = "the Purchaser shall pay " + "nine million"


@pytest.fixture
def guarded(app, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    CrashHandler(app.window).install()
    return app


def stumble(*_, **__):
    try:
        {}[SECRET]
    except KeyError as error:
        raise ValueError(SECRET) from error


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_told_calmly_and_logged_without_contract_text(guarded, monkeypatch, tmp_path, capfd):
    monkeypatch.setattr(guarded.library, "add", stumble)  # it runs in the import's own thread
    (tmp_path / "a.pdf").write_bytes(b"")
    guarded.drop(tmp_path / "a.pdf")
    guarded.qtbot.waitUntil(lambda: guarded.dialog is not None)
    assert str(log_path()) in guarded.dialog.text()
    log = log_path().read_text(encoding="utf-8")
    assert all(word in log for word in ("KeyError", "ValueError", "in stumble"))
    assert SECRET not in log + guarded.dialog.text() + capfd.readouterr().err
    guarded.click("Close")
    assert guarded.workspace.progress.label.text() == "1 file not read yet"
