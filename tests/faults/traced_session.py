"""A day's use of the commands and the window, for test_privacy to watch from outside."""

import sys
import time
from pathlib import Path
from types import SimpleNamespace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lexdesk.__main__ import main
from lexdesk.core.options import OcrDriver, ReadOptions
from lexdesk.core.records import FileState
from lexdesk.export import FORMATS
from lexdesk.gui.app import introduce, make_application
from lexdesk.gui.handover import Handover
from tests.support.window import Driver


def command(*words):
    sys.argv[1:] = map(str, words)
    assert main() == 0


def wait_until(condition, timeout=None):
    while not condition():
        QApplication.processEvents()
        time.sleep(0.005)


def use_the_window(given, out, library_path, password):
    introduce(make_application())
    handover = Handover()
    assert not handover.pass_on([])
    handover.listen()
    app = Driver(SimpleNamespace(waitUntil=wait_until), library_path, [given])
    library, locked, scan = app.library, app.id_of("locked.pdf"), app.id_of("scan.pdf")
    app.workspace.importer.reanalyse([locked], password)
    app.settle()
    assert {contract.state for contract in library.contracts()} == {FileState.ANALYSED}
    for driver in OcrDriver:
        library.reanalyse([scan], options=ReadOptions(driver))
        assert library.contract(scan).message == ""
        assert scan in library.search("zirconium").contract_ids

    app.click_cell("active.pdf")
    app.press("Return")
    reader = app.workspace.reader
    for y in range(reader.height() // 4, reader.height() * 3 // 4, 40):  # a link covers the whole page
        target = reader.childAt(point := QPoint(reader.width() * 2 // 5, y))
        QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=target.mapFrom(reader, point))
    app.settle()
    app.press("Alt+Left")
    app.search("zirconium")
    assert len(app.names()) == len(library.contracts())

    library.page_renderer(locked, password).render(library.analysis(locked).document.pages[0], 1)
    for contract_id in (locked, app.id_of("active.pdf")):
        library.export(out / f"copy {contract_id}.pdf", ids=[contract_id], password=password)
    library.correct(locked, "expiration_date", ["1 March 2098"])
    library.teaching.teach("Delivery", ["The Supplier shall deliver the goods within ten days."])
    library.back_up(out / "backup.lexdesk")
    app.quit()


if __name__ == "__main__":
    given, out = map(Path, sys.argv[1:3])
    library_path = out / "matter.lexdesk"
    use_the_window(given, out, library_path, sys.stdin.read())
    command("search", "--library", library_path, "When are the goods delivered?")
    command("renewals", "--library", library_path)
    for suffix in FORMATS.keys() - {".pdf"}:
        command("export", "--library", library_path, out / f"all{suffix}")
