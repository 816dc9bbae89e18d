"""A line above the list that says what the list leaves out, so that nothing is passed over in silence."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lexdesk.core.answer import Status
from lexdesk.core.display import count_of
from lexdesk.gui import theme
from lexdesk.gui.browser.scopes import CHANGED, NEWS, Scope, describe_gains, describe_news, gained_text
from lexdesk.gui.browser.search_box import SearchBox
from lexdesk.gui.grid.columns import Column
from lexdesk.gui.grid.filters import NO_ANSWER, ColumnFilter
from lexdesk.gui.grid.model import GridModel
from lexdesk.gui.parts import banner, button, stack

UNDECIDED = "is:unsure"  # a search's hint names it when contracts that could not be judged were left out


class Hint(QWidget):
    news_seen = Signal()
    gains_seen = Signal(list)  # contracts

    def __init__(self, model: GridModel, search: SearchBox) -> None:
        super().__init__()
        self._model, self._search = model, search
        self._list_them: Callable[[], object] | None = None
        self.label = theme.plain_label(wrap=True)
        self.link = button("List Them", lambda: self._list_them and self._list_them(), "link")
        self._seen = button("Mark as Seen", self._mark_seen, "link")
        self._gained: list[int] = []
        self.setLayout(stack(banner("help", self.label, self.link, self._seen, role="hint")))

    def follow(self, scope: Scope) -> None:
        texts, remedies = [], []
        query, result = self._search.query, self._search.result
        if hint := result and (result.hint if self._model.within is None else result.hint_among(self._model.within)):
            texts.append(hint)
            if UNDECIDED in hint and UNDECIDED not in query:
                remedies.append(partial(self._search.setText, f"{query} {UNDECIDED}"))
        for column, wanted in self._model.filters.items():
            if left_out := self._left_out(column, wanted):
                text, instead = left_out
                texts.append(text)
                remedies.append(partial(self._model.set_filter, column, instead))
        self._list_them = remedies[0] if remedies else None
        news = describe_news(self._model.snapshot) if scope == NEWS else ""
        self._gained = gained_text(self._model.snapshot.contracts.values()) if scope == CHANGED else []
        if self._gained:
            news = f"{describe_gains(self._gained)} Open a contract to see what has changed in it."
        self.label.setText(" ".join(texts) or news or scope.explanation)
        self._seen.setVisible(bool(news))
        self.link.setVisible(bool(remedies))
        self.setVisible(bool(self.label.text()))

    def _mark_seen(self) -> None:
        if self._gained:
            self.gains_seen.emit(self._gained)
        else:
            self.news_seen.emit()

    def _left_out(self, column: Column, wanted: ColumnFilter) -> tuple[str, ColumnFilter] | None:
        """The contracts that the filter can't judge, and the filter that lists them."""
        cells = self._model.snapshot.columns.get(column.id)
        if cells is None:
            return None
        answers = [cells.get(one, NO_ANSWER) for one in self._model.candidates]
        if wanted.text or wanted.low or wanted.high:
            count, instead = sum(not cell.values for cell in answers), ColumnFilter(blank=True)
            reason = f"with no value for “{column.label}”"
        elif wanted.kinds & {Status.FOUND, Status.NOT_FOUND}:
            doubts = frozenset({Status.POSSIBLE, Status.UNKNOWN}) - wanted.kinds
            count, instead = sum(cell.status in doubts for cell in answers), ColumnFilter(doubts)
            reason = f"where “{column.label}” is {instead.describe_kinds(column)}"
        else:
            return None
        return (f"Left out: {count_of(count, 'file')} {reason}.", instead) if count else None
