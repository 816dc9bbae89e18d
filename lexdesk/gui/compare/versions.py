"""Two contracts as a redline, beside the place of each difference on their pages."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from lexdesk.core import display
from lexdesk.core.analysis import Analysis
from lexdesk.core.document import PageSource, Span
from lexdesk.core.records import Contract
from lexdesk.gui import parts, theme
from lexdesk.gui.compare.marked_text import MarkedText
from lexdesk.gui.compare.runs import Difference, MarkedRun, differences, redline
from lexdesk.gui.reader.highlights import Highlight
from lexdesk.gui.reader.page_view import PageView
from lexdesk.gui.widgets.controls import action_button, bar_of, column_of, command
from lexdesk.gui.widgets.screen import Menus, Screen, title_of
from lexdesk.gui.worker import Worker
from lexdesk.library import Library
from lexdesk.portfolio.comparison import Comparison


class _Version(NamedTuple):
    contract: Contract
    analysis: Analysis | None


class _Side(QWidget):
    def __init__(self, library: Library, name: str, mark: Highlight) -> None:
        super().__init__()
        self._mark = mark
        self._analysis: Analysis | None = None
        self.title, self.citation = parts.ElidedLabel(), theme.plain_label(role="muted")
        self._stored = theme.plain_label("Stored text", "error")
        self.pages = PageView(library)
        self.pages.setAccessibleName(f"Pages of the {name.lower()} version")
        self.pages.images.failed.connect(self._stored.show)
        bar = bar_of(theme.plain_label(name, "heading"), 6, self.title, None, 6, self._stored, 6, self.citation)
        self.setLayout(parts.stack(bar, self.pages, spacing=0))

    def show_version(self, version: _Version | None) -> None:
        self._analysis = version.analysis if version else None
        self.title.setText(title_of(version.contract) if version else "")
        self.title.setToolTip(theme.plain_tooltip(str(version.contract.source) if version else ""))
        self.citation.clear()
        self._stored.hide()
        self.pages.images.close()
        if version and version.analysis:
            self.pages.images.open(version.contract.id, version.analysis.document, None)
        self.pages.show_analysis(self._analysis)

    def point_at(self, span: Span) -> None:
        if self._analysis and (locator := self.pages.locator) and len(locator.document.words):
            before = locator.word_from(max(span.start - 1, 0))
            words = locator.running_text(span)
            place = words or locator.between(before, before)
            self.pages.mark(self._mark, words)
            self.pages.mark(Highlight.NEAR_MISS, () if words else place)
            self.pages.reveal(place)
            self.citation.setText(self._analysis.cite(place))


class VersionsView(Screen):
    redline_requested = Signal(int, int)  # the old contract and the new

    def __init__(self, library: Library, parent: QWidget | None = None) -> None:
        super().__init__(library, parent)
        self._worker = Worker(self)
        self._ids = (0, 0)
        self._comparison = Comparison(())
        self._differences: list[Difference] = []
        self._place = 0
        self.text = MarkedText("Differences")
        self.old, self.new = _Side(library, "Old", Highlight.REMOVED), _Side(library, "New", Highlight.ADDED)
        self.position = theme.plain_label(role="heading")
        self.whole = QCheckBox("Whole text")
        self.whole.setToolTip("Also show what is the same (W)")
        self.caution = theme.plain_label(wrap=True)
        self._caution_banner = parts.banner("caution", self.caution)
        self._next = command(self, "Next Difference", ["J"], partial(self._step, 1), "down", repeats=True)
        self._previous = command(self, "Previous Difference", ["K"], partial(self._step, -1), "up", repeats=True)
        self._redline = command(self, "Export Word Redline…", ["R"], lambda: self.redline_requested.emit(*self._ids))
        self._lay_out()
        self.whole.toggled.connect(self._show_text)
        self.text.difference_clicked.connect(self._go_to)
        self._worker.failed.connect(lambda cause: self._show_remark(cause))

    def _lay_out(self) -> None:
        swap = command(self, "Swap Old and New", ["S"], lambda: self.compare(*reversed(self._ids)))
        stepping = (action_button(self._previous), action_button(self._next))
        left = column_of(bar_of(self.position, 6, *stepping, None, self.whole), self._caution_banner, self.text)
        sides = [(self.old, 340, 1), (self.new, 340, 1)]
        right = parts.remembered_splitter("versions/sides", Qt.Orientation.Vertical, sides)
        body = parts.remembered_splitter(
            "versions/columns", Qt.Orientation.Horizontal, [(left, 620, 2), (right, 746, 3)]
        )
        key = theme.plain_label("Struck through: only in the old. Underlined: only in the new.", "muted")
        menus: Menus = {
            "&View": [self._next, self._previous, None, command(self, "Whole Text", ["W"], self.whole.toggle), swap],
            "&Contract": [self._redline],
        }
        heading = theme.plain_label("Compare versions", "heading")
        buttons = action_button(swap, "Swap old and new"), action_button(self._redline, "Export Word redline…")
        self.frame([heading, 8, key, None, *buttons], body, menus)
        self.setFocusProxy(self.text)

    def compare(self, old_id: int, new_id: int) -> None:
        self._ids = old_id, new_id
        self._show_remark("Comparing…")
        self._worker.run_instead(partial(self._read, old_id, new_id), lambda found: self._present(*found))

    def shut_down(self) -> None:
        for side in (self.old, self.new):
            side.pages.images.shut_down()

    def _read(self, *ids: int) -> tuple[Comparison, list[_Version]]:
        library = self.library
        return library.versions.compare(*ids), [_Version(library.contract(one), library.analysis(one)) for one in ids]

    def _show_remark(self, remark: str) -> None:
        self._present(Comparison(()), [])
        self.position.clear()
        self.text.show_runs([MarkedRun(remark, None)])

    def _present(self, comparison: Comparison, versions: list[_Version]) -> None:
        self._comparison, self._differences, self._place = comparison, differences(comparison), 0
        for side, version in zip((self.old, self.new), versions or (None, None), strict=True):
            side.show_version(version)
        self._redline.setEnabled(bool(versions))
        sources = {page.source for one in versions if one.analysis for page in one.analysis.document.pages}
        self.caution.setText(" ".join(words for source, words in _CAUTIONS.items() if source in sources))
        self._caution_banner.setVisible(bool(self.caution.text()))
        self._show_text()

    def _show_text(self) -> None:
        self.text.show_runs(redline(self._comparison, folded=not self.whole.isChecked()))
        self._go_to(self._place)

    def _step(self, direction: int) -> None:
        self._go_to(self._place + direction)

    def _go_to(self, place: int) -> None:
        count = len(self._differences)
        self._previous.setEnabled(place > 0)
        self._next.setEnabled(place < count - 1)
        self.position.setText(
            f"{place + 1:,} of {display.count_of(count, 'difference')}" if count else "The same words"
        )
        if count:
            self._place = place
            self.text.point_at(place)
            self.old.point_at(self._differences[place].old)
            self.new.point_at(self._differences[place].new)


_CAUTIONS = {
    PageSource.UNREAD: "Pages that could not be read are not compared.",
    PageSource.OCR: "In a scan, a difference may be a misread word: check it on the page.",
}
