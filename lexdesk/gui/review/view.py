"""The review screen: one field across contracts, least certain first, with each verdict moving on to the next."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMessageBox, QProgressBar, QSizePolicy, QWidget

from lexdesk.core import display
from lexdesk.core.fields import Field, Group
from lexdesk.core.records import Cell, Change, Contract
from lexdesk.core.review_list import VERIFIED, ReviewList, confirmable_unseen
from lexdesk.gui import parts, theme
from lexdesk.gui.reader.history import HistoryDialog
from lexdesk.gui.reader.review_base import ReviewBase
from lexdesk.gui.review.queue_panel import QueuePanel
from lexdesk.gui.widgets.controls import action_button, bar_of, column_of, command
from lexdesk.gui.widgets.picker import FieldButton
from lexdesk.gui.widgets.screen import Menus, title_of
from lexdesk.library import Library


class ReviewView(ReviewBase):
    learning_requested = Signal()

    def __init__(self, library: Library, parent: QWidget | None = None) -> None:
        super().__init__(library, parent)
        self._field: Field | None = None
        self._scope: Sequence[int] | None = None
        self._review = ReviewList()
        self._contracts: dict[int, Contract] = {}
        self._cells: dict[int, Cell] = {}  # copies included
        self._before: dict[int, Cell] = {}  # the field last learnt
        self._titles: dict[int, str] = {}
        self._confirm_many = command(self, "Confirm in Bulk…", ["Shift+C"], self._ask_to_confirm_many)
        self.queue = QueuePanel(self._confirm_many)
        self.fields = FieldButton("Field to review", library.fields)
        self.title = parts.ElidedLabel("heading")
        self.progress = QProgressBar(textVisible=False)
        self.progress_words = theme.plain_label(role="muted")
        self._narrowed = theme.plain_label("Only the contracts that were listed", "muted")
        self.left_out = theme.plain_label(wrap=True)
        self.outcome = theme.plain_label(wrap=True)
        self._left_out_banner = parts.banner("caution", self.left_out)
        self._outcome_banner = parts.banner("verified", self.outcome, role="notice")
        self.learn_action = command(self, "Learn from My Verdicts", ["L"], self._ask_to_learn)
        self._lesson_banner = parts.banner(
            "teach",
            theme.plain_label("You taught this field. Verify a few answers, then let it learn from them.", wrap=True),
            action_button(self.lesson_action, "Examples"),
            action_button(self.learn_action, "Learn from my verdicts (L)"),
            role="hint",
        )
        self._lay_out()
        self.fields.chosen.connect(self._change_field)
        self.queue.kind_chosen.connect(self._change_kind)
        self.queue.contracts.chosen.connect(self._show_chosen)
        self.queue.contracts.sideways.connect(self.card.step)
        self.verifier.decided.connect(self._on_decided)
        self.verifier.noted.connect(self._on_noted)
        self.verifier.undone.connect(self._on_undone)

    def _lay_out(self) -> None:
        self.progress.setAccessibleName("Review progress")
        self.progress.setFixedWidth(160)
        open_action = command(self, "Open in Reader", ["O"], self._open_in_reader, "contract")
        side = column_of(bar_of(self.title, None, 6, action_button(open_action, "Open")), self.card)
        self.card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        columns = [(self.queue, 250, 1), (self.pane, 710, 4), (side, 406, 1)]
        body = parts.remembered_splitter("review/columns", Qt.Orientation.Horizontal, columns)
        body.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        own: Menus = {
            "&Contract": [
                command(self, "Next Contract", ["J"], partial(self.queue.contracts.step, 1), repeats=True),
                command(self, "Previous Contract", ["K"], partial(self.queue.contracts.step, -1), repeats=True),
                open_action,
            ],
            "&Review": [
                command(self, "Review Another Field…", ["F"], self.fields.showPopup),
                command(self, "List the Next Kind of Answer", ["V"], self.queue.choose_next_kind),
                self._confirm_many,
                self.learn_action,
            ],
        }
        heading = (theme.plain_label("Review", "heading"), 6, self.fields, 8, self._narrowed)
        self.assemble(
            [*heading, None, self.progress_words, 8, self.progress, 16],
            column_of(self._left_out_banner, self._outcome_banner, self._lesson_banner, body),
            own,
        )
        self.setFocusProxy(self.queue.contracts)

    def start(self, field_id: str, contract_ids: Sequence[int] | None = None) -> None:
        self.verifier.finish_typing()
        self._field = self._fields[field_id]
        self.learn_action.setEnabled(self._field.group is Group.TAUGHT)
        self._lesson_banner.setVisible(self._field.group is Group.TAUGHT)
        self._scope, self._review = contract_ids, ReviewList()
        self.fields.show_field(self._field)
        self.queue.kinds.setCurrentIndex(0)
        self._gather(self._field)
        self._change_kind()

    def refresh(self, contract_ids: Sequence[int]) -> None:
        """Reads the changed answers again, keeping the place in the list."""
        if self._field is None:
            return
        self._field = self._fields.get(self._field.id, self._field)  # a taught one may have been renamed
        self.fields.show_field(self._field)
        self.related.read_soon()
        self._gather(self._field, contract_ids)
        self._list(self._current if self._current in self._review.cells else next(iter(self._review.cells), None))
        if self.contract is None or self.contract.id != self._current:
            self._show_chosen()
        elif self._current in contract_ids:
            before = self.card.candidate
            self._show_current(keep_place=True)
            if self.card.candidate != before:
                self.point_at_passage()

    def show_learnt(self) -> None:
        """Starts the review again after the field has learnt, as other answers are now the least certain."""
        if self._field and self.isVisible():
            self.start(self._field.id, self._scope)
            changed = sum(self._before.get(one, cell).status is not cell.status for one, cell in self._cells.items())
            self.pane.say(f"It has learnt from your verdicts. {display.count_of(changed, 'answer')} changed.")

    def _ask_to_learn(self) -> None:
        self._before = dict(self._cells)
        self.pane.say("Learning…")
        self.learning_requested.emit()

    @property
    def _fields(self) -> dict[str, Field]:
        return {field.id: field for field in self.library.fields() if field.has_clauses}

    @property
    def _current(self) -> int | None:
        return row.key if (row := self.queue.contracts.current) else None

    def _gather(self, field: Field, changed: Sequence[int] | None = None) -> None:
        """Reads only the contracts that `changed`, if they are known."""
        ids = self._scope
        if changed is None:
            self._contracts, self._cells, self._titles = {}, {}, {}
        else:
            ids = changed if self._scope is None else list(set(changed).intersection(self._scope))
            for one in ids:
                self._contracts.pop(one, None)
                self._cells.pop(one, None)
        contracts = self.library.contracts(ids)
        self._contracts |= {each.id: each for each in contracts}
        self._titles |= {each.id: title_of(each) for each in contracts}
        self._cells |= self.library.column(field.id, ids)
        # A copy shares the answers of its original, so one of them is enough.
        answered = sorted(self._cells.keys() & self._contracts.keys(), reverse=True)
        firsts = {self._contracts[one].duplicate_of or one: one for one in answered}
        cells = {one: self._cells[one] for one in sorted(firsts.values())}
        self._review.update(cells, self.library.review_queue(field.id, ids))
        unread = len(self._contracts) - len(answered)
        verb = "is" if unread == 1 else "are"
        self.left_out.setText(
            f"{display.count_of(unread, 'file')} {verb} not in this review: waiting, locked or unreadable."
        )
        self._left_out_banner.setVisible(unread > 0)

    def _list(self, current: int | None, hold_still: bool = True) -> None:
        if self._field is None:
            return
        review = self._review
        self.queue.show_list(review, self._field, self._titles, current, set(self.queue.listed if hold_still else ()))
        done, total = review.kinds[VERIFIED], len(review.cells)
        self.progress.setRange(0, max(total, 1))
        self.progress.setValue(done)
        self.progress_words.setText(f"{done:,} of {total:,} verified")
        self._narrowed.setVisible(self._scope is not None)
        found = review.count_found(review.cells)
        where = "every contract" if self._scope is None else "the contracts that were listed"
        self.outcome.setText(
            f"{self._field.label} is verified in {where}: present in {found:,}, absent from {total - found:,}."
        )
        self._outcome_banner.setVisible(0 < total == done)

    def _show_current(self, keep_place: bool = False) -> None:
        row = self.queue.contracts.current
        self.load(row.key if row else None)
        self.title.setText(row.title if row else "")
        self.title.setToolTip(theme.plain_tooltip(str(self.contract.source) if self.contract else ""))
        if row and self.analysis:
            self.show_answer(row.field, row.cell, keep_place)
        else:
            self.show_no_answer("No contract to show.")

    def _show_chosen(self) -> None:
        self.verifier.finish_typing()
        self._show_current()
        self.point_at_passage()

    def _change_field(self, field_id: str) -> None:
        self.start(field_id, self._scope)

    def _change_kind(self) -> None:
        self.verifier.finish_typing()
        self._list(None, hold_still=False)
        self._advance(None)
        self.setFocus()

    def _advance(self, after: int | None) -> None:
        listed = self.queue.listed
        following = self._review.next_unverified(listed, after)
        self._list(following or after or next(iter(listed), None))
        self._show_chosen()

    def _reread(self, contract_ids: Sequence[int]) -> None:
        if self._field:
            self._gather(self._field, contract_ids)
            self.changed.emit(list(contract_ids))

    def _on_decided(self, contract_id: int, words: str) -> None:
        self._reread([contract_id])
        self._advance(contract_id)
        self.pane.say(f"{words}: {self._titles[contract_id]}")

    def _on_noted(self, contract_id: int) -> None:
        self._reread([contract_id])
        self._list(self._current)
        self._show_current(keep_place=True)

    def _on_undone(self, changes: list[Change]) -> None:
        if self._field and changes:
            self._gather(self._field, [change.contract_id for change in changes])
            undone = {change.contract_id for change in changes if change.field_id == self._field.id}
            self._list(next((one for one in self.queue.listed if one in undone), self._current))
            self._show_chosen()
        self.report_undo(changes)

    def _ask_to_confirm_many(self) -> None:
        unverified = [row for row in self.queue.in_bulk if row.cell.verdict is None]
        ids = [row.key for row in unverified if confirmable_unseen(row.cell)]
        found, doubtful = self._review.count_found(ids), len(unverified) - len(ids)
        detail = f"{found:,} will be verified as found and {len(ids) - found:,} as absent. Undo takes them all back."
        if doubtful:
            detail += f"\n\nLeft for you to decide one by one: {doubtful:,} possible, unread or changed."
        box = theme.message_box(self, f"Confirm {display.count_of(len(ids), 'answer')} as they stand?", detail)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(confirm := box.addButton("Confirm", QMessageBox.ButtonRole.AcceptRole))
        confirm.clicked.connect(partial(self._confirm, ids))
        box.open()

    def _confirm(self, contract_ids: list[int]) -> None:
        if self._field and self.verifier.attempt(partial(self.library.confirm, contract_ids, self._field.id)):
            self._reread(contract_ids)
            self._advance(None)
            self.pane.say(f"Confirmed: {display.count_of(len(contract_ids), 'answer')}")

    def _open_in_reader(self) -> None:
        if self.contract and self._field:
            self.verifier.finish_typing()
            self.open_requested.emit(self.contract.id, self._field.id)

    def show_history(self) -> None:
        """Shows this field's changes in every contract."""
        if self._field:
            changes = self.library.history(field_id=self._field.id)
            listed = [
                (self._titles[change.contract_id], change) for change in changes if change.contract_id in self._titles
            ]
            HistoryDialog(self, self._field.label, "Contract", listed).open()
