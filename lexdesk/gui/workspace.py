"""One open library: its screens, the ways between them, and the work that goes on behind them."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from lexdesk.core.document import Span
from lexdesk.gui import theme
from lexdesk.gui.browser.arranging import Arranging
from lexdesk.gui.browser.commands import Commands
from lexdesk.gui.browser.page import LibraryPage
from lexdesk.gui.browser.scopes import Scope
from lexdesk.gui.dialogs.export import Export
from lexdesk.gui.exporter import Exporter
from lexdesk.gui.importer import Importer
from lexdesk.gui.intake import Intake
from lexdesk.gui.parts import MenuEntry, stack
from lexdesk.gui.reader import ReaderView
from lexdesk.gui.review import ReviewView
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.status import ImportStrip, NoticeStrip
from lexdesk.gui.welcome import Welcome
from lexdesk.gui.worker import Worker
from lexdesk.library import Library


class Workspace(QWidget):
    screen_changed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.snapshot, self.importer, self.notice = Snapshot(library, self), Importer(library, self), NoticeStrip()
        self.intake = Intake(self.snapshot, self.importer, self.notice, self)
        self.exporter = Exporter(self.snapshot, self.notice, self)
        self.progress = ImportStrip(self.importer, self.snapshot)
        self.welcome, self.page = Welcome(self.intake, library.path), LibraryPage(self.snapshot)
        self.arranging, self.commands = Arranging(self.page), Commands(self.page, self.intake, self.notice)
        self.reader, self.review = ReaderView(library), ReviewView(library)
        self.worker = Worker(self)
        self._screens = QStackedWidget()
        self._tour: list[int] = []  # the list that the reader was opened from, as it stood then
        self._place = 0
        self._is_reviewing = False
        for screen in (self.welcome, self.page, self.reader, self.review):
            self._screens.addWidget(screen)
        self.setLayout(stack(self._screens, self.notice, self.progress, spacing=0))
        self._connect()
        self._show_library()
        if self.snapshot.contracts:
            self.importer.resume_waiting()

    @property
    def shown(self) -> QWidget:
        return self._screens.currentWidget()

    def menus(self) -> dict[str, Sequence[MenuEntry]]:
        """Those of the screen that is showing."""
        if self.shown is self.page:
            return {
                "&Edit": self.commands.edit_entries(),
                "&View": self.arranging.menu_entries(),
                "&Contract": self.commands.contract_entries(),
                "&Review": self.commands.review_entries(),
            }
        return {"&Review" if self.shown is self.review else "&Contract": self.shown.actions()}

    def export(self) -> None:
        model = self.page.model
        listed, selected = model.rows, self.commands.selected_ids()
        choices = {f"The {len(listed):,} in the list": listed} if 0 < len(listed) < len(self.snapshot.contracts) else {}
        choices[f"All {len(self.snapshot.contracts):,} in the library"] = model.everything()
        field_ids = model.field_ids
        if self.shown is self.reader:
            choices, field_ids = {"This contract": [self._tour[self._place]]} | choices, list(self.snapshot.fields)
        elif selected:
            chosen = {"The selected contract" if len(selected) == 1 else f"The {len(selected):,} selected": selected}
            choices = chosen | choices if len(selected) > 1 else choices | chosen
        self.exporter.ask(choices, field_ids)

    def export_csv(self) -> None:
        """What is listed, with every field: those on show first."""
        model = self.page.model
        field_ids = list(dict.fromkeys([*model.field_ids, *self.snapshot.fields]))
        self.exporter.ask_where(Export(".csv", model.rows, field_ids))

    def shut_down(self) -> None:
        self.arranging.remember()
        self.importer.shut_down()
        self.reader.shut_down()
        self.review.shut_down()
        for worker in self.findChildren(Worker):
            worker.shut_down()
        self.library.close()

    def _connect(self) -> None:
        for source in (self.importer, *self.findChildren(Worker)):
            source.failed.connect(self._complain)
        self.snapshot.changed.connect(self._follow_library)
        self.importer.changed.connect(self._refresh_open_view)
        self.intake.scope_requested.connect(self._show_scope)
        self.page.export_requested.connect(self.export)
        self.page.results.open_requested.connect(self._open_listed)
        self.commands.open_requested.connect(self._open_cell)
        self.commands.review_requested.connect(self._start_review)
        self.reader.closed.connect(self._leave_reader)
        self.reader.step_requested.connect(self._step)
        self.review.closed.connect(self._show_library)
        self.review.open_requested.connect(self._open_from_review)
        for view in (self.reader, self.review):
            view.changed.connect(self.snapshot.refresh)
            view.similar_requested.connect(self._find_similar)

    def _complain(self, message: str) -> None:
        theme.show_message(self, message)

    def _show(self, screen: QWidget) -> None:
        self._screens.setCurrentWidget(screen)
        self.notice.hide_if_passing()
        self.setFocusProxy(screen)
        screen.setFocus()
        self.screen_changed.emit()

    def _show_library(self) -> None:
        self._is_reviewing = False
        self._show(self.page if self.snapshot.contracts else self.welcome)

    def _show_scope(self, scope: Scope) -> None:
        self.page.show_scope(scope)
        self._show_library()

    def _follow_library(self) -> None:
        if self.shown is (self.welcome if self.snapshot.contracts else self.page):
            self._show_library()

    def _refresh_open_view(self, ids: list[int]) -> None:
        if isinstance(view := self.shown, ReaderView | ReviewView):
            view.refresh(ids)

    def _open_listed(self, contract_id: int, spans: Sequence[Span] | None, field_id: str | None = None) -> None:
        contracts = self.snapshot.contracts
        self._tour = [one for one in self.page.model.rows if one == contract_id or contracts[one].pages]
        self._read(self._tour.index(contract_id), spans, field_id)

    def _open_cell(self, contract_id: int, field_id: str | None) -> None:
        self._open_listed(contract_id, None if field_id else self.page.best_passage(contract_id), field_id)

    def _open_from_review(self, contract_id: int, field_id: str) -> None:
        self._tour = [contract_id]
        self._read(0, None, field_id)

    def _read(self, place: int, spans: Sequence[Span] | None, field_id: str | None) -> None:
        self._place = place
        self._show(self.reader)
        self.reader.open(self._tour[place], spans, field_id)
        self.reader.set_position(place, len(self._tour))

    def _step(self, direction: int) -> None:
        """To the same question in the next contract, or to its best passage when following a search."""
        if 0 <= (place := self._place + direction) < len(self._tour):
            spans = self.page.best_passage(self._tour[place]) if self.page.shows_passages else None
            self._read(place, spans, None if spans else self.reader.field_id)

    def _leave_reader(self) -> None:
        if self._is_reviewing:
            self._show(self.review)
            self.review.refresh(self._tour)
        else:
            self.page.grid.go_to(self._tour[self._place])
            self._show_library()

    def _start_review(self, field_id: str) -> None:
        """Of the contracts that are listed, so that a folder or a filter narrows the queue."""
        self._is_reviewing = True
        self._show(self.review)
        self.review.start(field_id, list(self.page.model.rows))

    def _find_similar(self, contract_id: int, spans: Sequence[Span]) -> None:
        self._show_library()
        self.page.find_similar(contract_id, spans)
