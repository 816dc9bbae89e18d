"""Using the app's window as a person does, and a small library to use it on."""

import warnings

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from lexdesk.gui.app import start
from lexdesk.gui.worker import Worker
from tests.support.libraries import analysis_of, fill, found, possible

ASSIGNMENT = "Neither party may assign this Agreement without consent."
EXCEPTION = "Either may assign it to an affiliate."
ACME, BETA, GAMMA, DELTA = "9 Acme supply.pdf", "10 Beta lease.pdf", "Gamma licence.pdf", "Delta scan.pdf"
COPY, BROKEN = "Acme copy.pdf", "<b>Broken & co.pdf"
BY_NAME = [ACME, BETA, BROKEN, COPY, DELTA, GAMMA]


def example_library(folder):
    acme = analysis_of(
        [
            "1. Term. It ends on 1 March 2028.",
            "2. Give 90 days' notice.",
            f"3. {ASSIGNMENT} {EXCEPTION}",
            "4. Ohio law.",
        ],
        expiration_date=found("It ends on 1 March 2028.", "2028-03-01"),
        notice_period_to_terminate_renewal=found("Give 90 days' notice.", "P90D", counted_in="business days"),
        anti_assignment=found(ASSIGNMENT),
        governing_law=found("Ohio law.", "Ohio"),
    )
    beta = analysis_of(
        ["1. It ends on 5 April 2027.", "2. Give a year's notice.", "3. The <i>tenant</i> may not assign the lease."],
        expiration_date=found("It ends on 5 April 2027.", "2027-04-05"),
        notice_period_to_terminate_renewal=found("Give a year's notice.", "P1Y"),
        anti_assignment=possible("The <i>tenant</i> may not assign the lease."),
    )
    gamma = analysis_of(
        ["1. It never ends.", "2. Give six months' notice.", "3. Delaware law governs the royalties."],
        expiration_date=found("It never ends.", "perpetual"),
        notice_period_to_terminate_renewal=found("Give six months' notice.", "P6M"),
        governing_law=found("Delaware law governs the royalties.", "Delaware"),
    )
    path = folder / "Falcon.lexdesk"
    fill(
        path,
        {
            f"room/suppliers/{ACME}": acme,
            f"room/property/{BETA}": beta,
            f"room/suppliers/software/{GAMMA}": gamma,
            f"room/property/{DELTA}": analysis_of(["1. Only this page could be read."], unread_pages=1),
            f"room/property/{COPY}": acme,
            f"room/property/{BROKEN}": "The file is <b>empty</b>.",
        },
    )
    return path


class Driver:
    def __init__(self, qtbot, library_path, paths):
        self.qtbot = qtbot
        self.window = start(paths, library_path)
        self.window.resize(1366, 768)
        self._is_open = True
        self.settle()

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def page(self):
        return self.workspace.page

    @property
    def library(self):
        return self.workspace.library

    @property
    def notice(self):
        return self.workspace.notice.label.text() if self.workspace.notice.isVisible() else ""

    @property
    def dialog(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget()

    def quit(self):
        if self._is_open:
            self._is_open = False
            while self.dialog:
                self.dialog.close()
            self.window.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Until all that was set going has ended, a paused import aside."""

        def is_still():
            importer = self.workspace.importer
            is_busy = importer.is_busy and not importer.is_paused
            return not is_busy and not any(worker.is_busy for worker in self.window.findChildren(Worker))

        QApplication.processEvents()
        self.qtbot.waitUntil(is_still, timeout=120_000)
        if self._is_open and not self.dialog:  # without a window manager, nothing hands the focus back
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)

    def names(self):
        """Of the files."""
        return [self.workspace.snapshot.contracts[one].source.name for one in self.page.model.rows]

    def texts(self, column, role=Qt.ItemDataRole.DisplayRole):
        model = self.page.model
        number = column if isinstance(column, int) else self._number(column)
        return [model.index(row, number).data(role) for row in range(model.rowCount())]

    def id_of(self, name):
        return next(contract.id for contract in self.library.contracts() if contract.source.name == name)

    def click_cell(self, name, field_id="file:name", modifier=Qt.KeyboardModifier.NoModifier):
        grid = self.page.grid
        index = self.page.model.index(self.names().index(name), self._number(field_id))
        grid.scrollTo(index)
        centre = grid.viewport().mapTo(grid, grid.visualRect(index).center())
        self._click_at(grid, centre if index.column() else QPoint(60, centre.y()), modifier)

    def click_heading(self, field_id, from_right=60):
        grid, number = self.page.grid, self._number(field_id)
        grid.scrollTo(self.page.model.index(0, number))
        left = grid.columnViewportPosition(number) if number else 0  # the names never scroll
        self._click_at(grid, QPoint(left + grid.columnWidth(number) - from_right, 10))

    def click_sidebar(self, title):
        sidebar = self.page.sidebar
        (item,) = sidebar.findItems(title, Qt.MatchFlag.MatchRecursive)
        sidebar.scrollToItem(item)
        self._click_at(sidebar, sidebar.visualItemRect(item).center())

    def buttons(self, text, within=None):
        buttons = (within or self.dialog or self.window).findChildren(QAbstractButton)
        return [one for one in buttons if one.isVisible() and one.text().replace("&", "").strip() == text]

    def click(self, text, within=None):
        (button,) = self.buttons(text, within)
        button.click()
        self.settle()

    def choose(self, *path):
        """A command from the menus."""
        menu = self.window.menuBar()
        for text in path:
            (entry,) = [one for one in menu.actions() if one.isVisible() and one.text().replace("&", "") == text]
            if menu := entry.menu():
                menu.aboutToShow.emit()
        assert entry.isEnabled()
        entry.trigger()
        self.settle()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = (self.dialog or self.window).focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        QTest.keyClicks((self.dialog or self.window).focusWidget(), text)
        self.settle()

    def search(self, query):
        self.press("Ctrl+F")
        self.type(query)
        self.qtbot.waitUntil(lambda: self.page.search.query == query)
        self.settle()

    def pick_file(self, path):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def drop(self, *paths, wait=True):
        """Returns the drop event, as the window left it."""
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(path) for path in paths])
        offered = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        gesture = (offered, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        centre = self.window.rect().center()
        with warnings.catch_warnings(action="ignore"):  # the Qt of the Windows build takes only this older form
            QApplication.sendEvent(self.window.windowHandle(), QDragEnterEvent(centre, *gesture))
        QApplication.sendEvent(self.window.windowHandle(), event := QDropEvent(centre.toPointF(), *gesture))
        if wait:
            self.settle()
        return event

    def _number(self, column_id):
        return [column.id for column in self.page.model.columns].index(column_id)

    def _click_at(self, widget, point, modifier=Qt.KeyboardModifier.NoModifier):
        target = widget.childAt(point)
        QTest.mouseClick(target, Qt.MouseButton.LeftButton, modifier, target.mapFrom(widget, point))
        self.settle()
