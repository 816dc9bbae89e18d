from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lexdesk.gui import handover
from lexdesk.gui.handover import Handover


@pytest.fixture
def first():
    made = Handover()
    assert not made.pass_on([])
    yield made
    made.release()


def start_again(qtbot, paths, meanwhile=lambda: None):
    """Tells whether the second start left the files to the first."""
    with ThreadPoolExecutor(1) as thread:
        passed = thread.submit(lambda: Handover().pass_on(paths))
        meanwhile()
        qtbot.waitUntil(passed.done, timeout=60_000)
    return passed.result()


def test_a_file_opened_while_the_app_runs_goes_to_the_open_window(qtbot, app, first, tmp_path, monkeypatch):
    (tmp_path / "Übernahme.pdf").touch()
    monkeypatch.chdir(tmp_path)
    first.received.connect(app.window.come_forward)
    first.listen()
    assert start_again(qtbot, [Path("Übernahme.pdf")])
    app.settle()
    assert tmp_path / "Übernahme.pdf" in [contract.source.path for contract in app.library.contracts()]


def test_a_start_as_the_window_closes_keeps_its_files(qtbot, first):
    assert not start_again(qtbot, [Path("a.pdf")], meanwhile=first.release)


def test_a_window_that_hangs_is_passed_over_and_gets_nothing_later(qtbot, first, monkeypatch):
    monkeypatch.setattr(handover, "PATIENCE_SECONDS", 0.1)
    assert not start_again(qtbot, [Path("a.pdf")])
    with qtbot.assert_not_emitted(first.received):
        first.listen()
