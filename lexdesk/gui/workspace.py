"""One open library: its screens, the ways between them, and the work that goes on behind them."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from lexdesk.core.document import Span
from lexdesk.core.fields import PARTIES
from lexdesk.derivation.missing_dates import MissingDate
from lexdesk.gui import theme
from lexdesk.gui.boards.date_queue import DateQueue
from lexdesk.gui.boards.overview import OverviewBoard
from lexdesk.gui.boards.renewals import RenewalsBoard
from lexdesk.gui.browser.arranging import Arranging
from lexdesk.gui.browser.commands import Commands
from lexdesk.gui.browser.page import LibraryPage
from lexdesk.gui.browser.saved_views import SavedViews
from lexdesk.gui.browser.scopes import EVERYTHING, JUST_ADDED, NEWS, Scope
from lexdesk.gui.compare import VersionsView, WordingsView
from lexdesk.gui.dialogs.company import CompanyDialog
from lexdesk.gui.dialogs.export import Export
from lexdesk.gui.exporter import Exporter
from lexdesk.gui.importer import Importer
from lexdesk.gui.intake import Intake
from lexdesk.gui.parts import MenuEntry, stack
from lexdesk.gui.reader import ReaderView
from lexdesk.gui.reader.review_base import ReviewBase
from lexdesk.gui.related.board import RelatedBoard
from lexdesk.gui.review import ReviewView
from lexdesk.gui.sharing import Sharing
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.status import ImportStrip, NoticeStrip
from lexdesk.gui.teaching import QuestionView, Teacher
from lexdesk.gui.triage.board import TriageBoard
from lexdesk.gui.watcher import Watcher
from lexdesk.gui.welcome import Welcome
from lexdesk.gui.widgets.screen import Screen
from lexdesk.gui.worker import Worker
from lexdesk.library import Library

View = TypeVar("View", bound=Screen)
LEARNING_PAUSE_MS = 2000


class Workspace(QWidget):
    screen_changed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.snapshot, self.importer, self.notice = Snapshot(library, self), Importer(library, self), NoticeStrip()
        self.intake = Intake(self.snapshot, self.importer, self.notice, self)
        self.exporter = Exporter(self.snapshot, self.notice, self)
        self.sharing = Sharing(self.snapshot, self.notice, self)
        self.progress = ImportStrip(self.importer, self.snapshot)
        self.watcher = Watcher(self.snapshot, self.importer, self.notice, self)
        self.renewals, self.overview = RenewalsBoard(self.snapshot, self.notice), OverviewBoard(self.snapshot)
        self.related, self.teacher = RelatedBoard(self.snapshot), Teacher(self.snapshot, self.notice, self)
        self._learning_pause = QTimer(self, singleShot=True, interval=LEARNING_PAUSE_MS)
        self.welcome = Welcome(self.intake, library.path)
        self.triage = TriageBoard(self.snapshot, self.notice)
        self.page = LibraryPage(self.snapshot, [self.triage, self.renewals, self.overview, self.related])
        self.commands = Commands(self.page, self.intake, self.notice)
        self.views = SavedViews(self.page, self.notice)
        self.arranging = Arranging(self.page, self.commands.register, self.views)
        self.worker = Worker(self)
        self._screens = QStackedWidget()
        self._tour: list[int] = []  # the list that the reader was opened from, as it stood then
        self._place = 0
        self._trail: list[QWidget] = []  # the screens that Back returns to
        self._screens.addWidget(self.welcome)
        self._screens.addWidget(self.page)
        self.setLayout(stack(self._screens, self.notice, self.progress, spacing=0))
        self._connect()
        self._show_library()
        self.watcher.catch_up()

    @cached_property
    def reader(self) -> ReaderView:
        """Like the review screen, it is built when first wanted, so that the window opens sooner."""
        reader = self._adopt(ReaderView(self.library))
        reader.step_requested.connect(self._step)
        return reader

    @cached_property
    def review(self) -> ReviewView:
        review = self._adopt(ReviewView(self.library))
        review.learning_requested.connect(partial(self.teacher.improve, review.show_learnt))
        return review

    @cached_property
    def date_queue(self) -> DateQueue:
        return self._adopt(DateQueue(self.library))

    @cached_property
    def asking(self) -> QuestionView:
        asking = self._adopt(QuestionView(self.library))
        asking.passage_requested.connect(self._open_reply)
        asking.keeping_requested.connect(self.teacher.keep)
        return asking

    @cached_property
    def versions(self) -> VersionsView:
        versions = self._adopt(VersionsView(self.library))
        versions.redline_requested.connect(self.exporter.ask_redline)
        return versions

    @cached_property
    def wordings(self) -> WordingsView:
        return self._adopt(WordingsView(self.library))

    @property
    def shown(self) -> QWidget:
        return self._screens.currentWidget() or self.welcome

    @property
    def _follows_search(self) -> bool:
        return self.page.shows_passages and not self.page.board

    def menus(self) -> dict[str, Sequence[MenuEntry]]:
        """The menus of the screen that is showing."""
        if self.shown is self.page and self.page.board:
            return {"&Edit": [self.commands.find], "&View": self.arranging.menu_entries(), **self.page.board.menus()}
        if self.shown is self.page:
            return {
                "&Edit": self.commands.edit_entries(),
                "&View": self.arranging.menu_entries(),
                "&Contract": self.commands.contract_entries(),
                "&Review": self.commands.review_entries(),
            }
        return self.shown.menus() if isinstance(self.shown, Screen) else {}

    def export(self) -> None:
        model = self.page.model
        listed, selected = self._listed(), self.commands.selected_ids()
        choices = {f"The {len(listed):,} in the list": listed} if 0 < len(listed) < len(self.snapshot.contracts) else {}
        choices[f"All {len(self.snapshot.contracts):,} in the library"] = model.everything()
        field_ids = model.field_ids
        if isinstance(self.shown, ReaderView):
            choices, field_ids = {"This contract": [self._tour[self._place]]} | choices, list(self.snapshot.fields)
        elif selected:
            chosen = {"The selected contract" if len(selected) == 1 else f"The {len(selected):,} selected": selected}
            choices = chosen | choices if len(selected) > 1 else choices | chosen
        self.exporter.ask(choices, field_ids)

    def export_csv(self) -> None:
        """Exports the listed contracts with every field, the visible columns first."""
        model = self.page.model
        field_ids = list(dict.fromkeys([*model.field_ids, *self.snapshot.fields]))
        self.exporter.ask_where(Export(".csv", self._listed(), field_ids))

    def ask_company(self) -> None:
        def save(names: list[str]) -> None:
            self.worker.run(lambda: self.library.companies.set_own(names), lambda _: self.snapshot.refresh(then=show))

        def show() -> None:
            self.teacher.improve()  # kept questions depend on who "we" are
            self.page.model.show_columns([PARTIES])

        offer = self.library.companies.commonest
        self.worker.run(offer, lambda common: CompanyDialog(self, self.snapshot.own, common, save).open())

    def shut_down(self) -> None:
        self.arranging.remember()
        self.importer.shut_down()
        self._learning_pause.stop()
        for screen in self.findChildren(Screen):
            screen.shut_down()
        for worker in self.findChildren(Worker):
            worker.shut_down()
        self.library.close()

    def _connect(self) -> None:
        self.importer.failed.connect(self._complain)
        for worker in self.findChildren(Worker):
            worker.failed.connect(self._complain)
        self.snapshot.changed.connect(self._follow_library)
        self.importer.changed.connect(self._refresh_open_view)
        self.intake.scope_requested.connect(self._show_scope)
        self.sharing.scope_requested.connect(self._show_scope)
        self.sharing.merged.connect(self._refresh_open_view)
        self.sharing.merged.connect(self.views.reload)
        self.intake.watch_requested.connect(self.watcher.watch)
        self.page.sidebar.watch_requested.connect(self.watcher.watch)
        self.page.hint.news_seen.connect(self.watcher.mark_seen)
        self.page.hint.gains_seen.connect(self.intake.dismiss_gains)
        self.watcher.news_requested.connect(lambda: self._show_scope(NEWS))
        self.page.company_requested.connect(self.ask_company)
        self.triage.company_requested.connect(self.ask_company)
        self.triage.findings_requested.connect(self._open_findings)
        self.intake.triage_requested.connect(self._triage_just_added)
        self.page.export_requested.connect(self.export)
        self.page.results.open_requested.connect(self._open_listed)
        self.commands.open_requested.connect(self._open_cell)
        self.commands.review_requested.connect(self._start_review)
        self.commands.wordings_requested.connect(self._compare_wordings)
        self.commands.compare_requested.connect(self._compare_versions)
        self.page.ask_requested.connect(self._ask)
        self.teacher.kept.connect(self._show_kept)
        self.commands.teach_requested.connect(self.teacher.begin)
        self.commands.lessons_requested.connect(lambda: self.teacher.ask_which_to_edit(self.page.search))
        self.renewals.dates_requested.connect(self._ask_missing_dates)
        self.related.compare_requested.connect(self._compare_versions)
        self.teacher.taught.connect(lambda field_id: self._start_review(field_id, everywhere=True))
        self.teacher.relearnt.connect(self._refresh_open_view)
        self.teacher.removed.connect(self._show_library)
        for signal in (self.snapshot.changed, self.screen_changed):
            signal.connect(lambda: self._learning_pause.start())
        self._learning_pause.timeout.connect(self._learn_from_verdicts)
        self.page.board_changed.connect(self.screen_changed)
        for board in self.page.boards:
            board.open_requested.connect(self._open_from_board)

    def _adopt(self, view: View) -> View:
        self._screens.addWidget(view)
        for worker in view.findChildren(Worker):
            worker.failed.connect(self._complain)
        view.closed.connect(self._go_back)
        view.changed.connect(self.snapshot.refresh)
        view.open_requested.connect(self._open_from_screen)
        view.compare_requested.connect(self._compare_versions)
        if isinstance(view, ReviewBase):
            view.similar_requested.connect(self._find_similar)
            view.wordings_requested.connect(self._compare_wordings)
            view.example_offered.connect(partial(self.teacher.take_example, anchor=view.pane.find_box))
            self.snapshot.changed.connect(view.related.mark_stale)
            view.lesson_requested.connect(self.teacher.edit)
        return view

    def _complain(self, message: str) -> None:
        theme.show_message(self, message)

    def _show(self, screen: QWidget) -> None:
        self._screens.setCurrentWidget(screen)
        self.notice.hide_if_passing()
        self.setFocusProxy(screen)
        screen.setFocus()
        self.screen_changed.emit()

    def _go_on(self, screen: QWidget) -> None:
        """Each screen exists once, so going to one that is on the trail takes it off the trail."""
        self._trail = [earlier for earlier in (*self._trail, self.shown) if earlier is not screen]
        self._show(screen)

    def _go_back(self) -> None:
        from_reader, screen = isinstance(self.shown, ReaderView), self._trail.pop()
        if self._trail:
            self._show(screen)
        else:
            self._show_library()
        if isinstance(screen, Screen):
            screen.refresh(list(self.snapshot.contracts))
        elif from_reader and screen is self.page and not self.page.board:
            self.page.grid.go_to(self._tour[self._place])
        elif from_reader and self.page.board is self.triage:
            self.triage.listing.choose(self._tour[self._place])

    def _show_library(self) -> None:
        self._trail = []
        self._show(self.page if self.snapshot.contracts else self.welcome)

    def _show_scope(self, scope: Scope) -> None:
        self.page.show_scope(scope)
        self._show_library()

    def _follow_library(self) -> None:
        if self.shown is (self.welcome if self.snapshot.contracts else self.page):
            self._show_library()

    def _refresh_open_view(self, ids: list[int]) -> None:
        if isinstance(view := self.shown, Screen):
            view.refresh(ids)

    def _open_listed(self, contract_id: int, spans: Sequence[Span] | None, field_id: str | None = None) -> None:
        contracts = self.snapshot.contracts
        self._tour = [one for one in self.page.model.rows if one == contract_id or contracts[one].pages]
        if contract_id not in self._tour:  # an amendment, under its agreement's row
            agreement = self.snapshot.agreements.get(contract_id, self.page.grid.current_id)
            self._tour.insert(self._tour.index(agreement) + 1 if agreement in self._tour else 0, contract_id)
        self._read(self._tour.index(contract_id), spans, field_id)

    def _open_cell(self, contract_id: int, field_id: str | None) -> None:
        self._open_listed(contract_id, None if field_id else self.page.best_passage(contract_id), field_id)

    def _open_from_screen(self, contract_id: int, field_id: str | None) -> None:
        """A contract opened from the reader is put next in its list, so that Previous leads back."""
        place = self._place + 1 if isinstance(self.shown, ReaderView) else 0
        self._tour = [*self._tour[:place], contract_id, *self._tour[place:]] if place else [contract_id]
        self._read(place, None, field_id)

    def _open_from_board(self, contract_id: int, field_id: str | None) -> None:
        self._tour = self.page.board.tour(contract_id) if self.page.board else [contract_id]
        self._read(self._tour.index(contract_id), None, field_id)

    def _open_findings(self, contract_id: int) -> None:
        self._open_from_board(contract_id, None)
        self.reader.show_first_finding()

    def _triage_just_added(self) -> None:
        self._show_scope(JUST_ADDED if len(self.snapshot.just_added) < len(self.snapshot.contracts) else EVERYTHING)
        self.page.show_board(self.triage)
        self.triage.setFocus()

    def _read(self, place: int, spans: Sequence[Span] | None, field_id: str | None) -> None:
        self._place = place
        self._go_on(self.reader)
        self.reader.open(self._tour[place], spans, field_id)
        self.reader.set_position(place, len(self._tour))

    def _step(self, direction: int) -> None:
        """Opens the next or previous contract at the same field, or at its best passage for a search."""
        if 0 <= (place := self._place + direction) < len(self._tour):
            spans = self.page.best_passage(self._tour[place]) if self._follows_search else None
            self._read(place, spans, None if spans else self.reader.field_id)

    def _listed(self) -> list[int]:
        """The listed contracts. A board follows the folder and the search, and ignores the grid's filters."""
        if (board := self.page.board) is None:
            return self.page.model.rows
        return [one for one in self.page.model.everything() if board.within is None or one in board.within]

    def _narrowed_to(self) -> list[int] | None:
        """The contracts that a folder or a filter lists. Without one, files that are added later count too."""
        rows = self._listed()
        listed = set(rows)
        rows = [*rows, *(one for one, head in self.snapshot.agreements.items() if head in listed and one not in listed)]
        return rows if len(rows) < len(self.snapshot.contracts) else None

    def _start_review(self, field_id: str, everywhere: bool = False) -> None:
        self._go_on(self.review)
        self.review.start(field_id, None if everywhere else self._narrowed_to())

    def _ask_missing_dates(self, missing: list[MissingDate]) -> None:
        self._go_on(self.date_queue)
        self.date_queue.start(missing)

    def _ask(self) -> None:
        """A question in the search box is put to all that were listed before it, as its own list may be incomplete."""
        typed = self.page.search.text().strip()
        question = typed if typed.endswith("?") and ":" not in typed else ""
        if question:
            self.page.search.clear()
        contracts = self.snapshot.contracts
        self._go_on(self.asking)
        self.asking.start({one: self.snapshot.name_of(contracts[one]) for one in self._listed()}, question)

    def _open_reply(self, contract_id: int, spans: Sequence[Span] | None) -> None:
        self._tour = [contract_id]
        self._read(0, spans, None)

    def _show_kept(self, field_id: str) -> None:
        self._show_library()
        self.page.show_board(None)
        self.page.model.show_columns([field_id])

    def _compare_wordings(self, field_id: str) -> None:
        self._go_on(self.wordings)
        self.wordings.start(field_id, self._narrowed_to())

    def _compare_versions(self, old_id: int, new_id: int) -> None:
        self._go_on(self.versions)
        self.versions.compare(old_id, new_id)

    def _learn_from_verdicts(self) -> None:
        """Not during a review, where an answer must not change while it is being read."""
        if not isinstance(self.shown, ReviewView) and not self.importer.is_busy:
            self.teacher.improve()

    def _find_similar(self, contract_id: int, spans: Sequence[Span]) -> None:
        self._show_library()
        self.page.find_similar(contract_id, spans)
