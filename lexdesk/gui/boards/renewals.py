"""What falls due in the days ahead, beside the contracts for which that can't be told."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QMenu

from lexdesk.core.display import count_of, format_date
from lexdesk.core.facts import RenewalKind
from lexdesk.derivation.standing import Decision, DecisionKind, Renewal
from lexdesk.export import FORMATS
from lexdesk.gui import theme
from lexdesk.gui.boards.base import Board, Drilldown
from lexdesk.gui.boards.renewal_list import RenewalList, decision_in_words, due_within
from lexdesk.gui.boards.timeline import Timeline
from lexdesk.gui.boards.workings_pane import WorkingsPane
from lexdesk.gui.dialogs.decision import DecisionDialog
from lexdesk.gui.dialogs.files import choose_destination, folder_link
from lexdesk.gui.parts import (
    ElidedLabel,
    MenuEntry,
    action,
    action_push_button,
    button,
    fill,
    panel,
    remembered_splitter,
    row,
    stack,
    tool_button,
)
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.status import NoticeStrip
from lexdesk.gui.worker import Worker

HORIZONS = {"30 days": 30, "60 days": 60, "90 days": 90, "120 days": 120, "All": None}
FIRST_HORIZON = "120 days"
YEAR = 365  # the timeline's length when all are listed
_KINDS = {
    RenewalKind.AUTOMATIC: "Renews by &Itself",
    RenewalKind.OPTIONAL: "Renews at a Party's &Option",
    RenewalKind.BY_AGREEMENT: "Renews Only by &Agreement",
}


class RenewalsBoard(Board):
    dates_requested = Signal(list)  # of MissingDate
    follows_listing = True

    def __init__(self, snapshot: Snapshot, notice: NoticeStrip) -> None:
        super().__init__(snapshot, "Renewals", "calendar")
        self.current: Renewal | None = None
        self._library, self._notice = snapshot.library, notice
        self._renewals: list[Renewal] = []
        self._former: list[tuple[int, Decision | None]] = []  # what each decision replaced, for undo
        self._writer = Worker(self)
        self.due, self.undated = (
            RenewalList("Falling due", snapshot, has_dates=True),
            RenewalList("Dates unknown", snapshot, has_dates=False),
        )
        self.timeline = Timeline()
        self._make_commands()
        self._build()
        for listing, other in ((self.due, self.undated), (self.undated, self.due)):
            listing.chosen.connect(other.clearSelection)
            listing.chosen.connect(self._turn_to)
            listing.doubleClicked.connect(self._open)
            action(listing, "Open", self._open, "Return", "Enter")
        self.timeline.chosen.connect(self.due.choose)
        self.workings.clause_requested.connect(self.open_requested)
        self._turn_to(None)

    def read(self, today: date) -> list[Renewal]:
        return self._library.renewals.on(today, self.within)

    def present(self, content: list[Renewal]) -> None:
        self._renewals = content
        self._list()

    def tour(self, contract_id: int) -> list[int]:
        listed = (
            [one.controlling_id for one in listing.rows if self._is_read(one.contract_id)]
            for listing in (self.due, self.undated)
        )
        return next((ids for ids in listed if contract_id in ids), [contract_id])

    def menus(self) -> dict[str, Sequence[MenuEntry]]:
        deciding: list[MenuEntry] = [*self._decisions, self._take_back, self._kinds]
        return {"&Contract": [self._opening, None, *deciding, self._undo, None, self._exporting]}

    def _make_commands(self) -> None:
        self._opening = action(self, "&Open", self._open)
        self._exporting = action(self, "Export to &Calendar…", self._ask_where, "Ctrl+Shift+C")
        self._decisions = [
            action(self, "&Notice Sent…", partial(self._ask_day, DecisionKind.NOTICE_SENT), "N"),
            action(self, "&Terminated…", partial(self._ask_day, DecisionKind.TERMINATED), "T"),
        ]
        self._take_back = action(self, "Take &Back", self._withdraw)
        self._undo = action(self, "&Undo", lambda: self._record(*self._former.pop()), "Ctrl+Z")
        self._undo.setEnabled(False)
        kinds = [action(self, words, partial(self._set_kind, kind)) for kind, words in _KINDS.items()]
        self._kinds = fill(QMenu("Correct How It &Renews", self), kinds)

    def _build(self) -> None:
        self._horizons = QButtonGroup(self)
        for name in HORIZONS:
            segment = button(name, self._list, "segment")
            segment.setCheckable(True)
            segment.setChecked(name == FIRST_HORIZON)
            self._horizons.addButton(segment)
        segments = panel(row(*self._horizons.buttons(), margins=(2, 2), spacing=0), "segments")
        self.notices_only = QCheckBox("Notices only")
        self.notices_only.toggled.connect(self._list)
        export = action_push_button(self._exporting, "primary")
        heading = self.heading(stack(None, segments, None), 8, self.notices_only, None, export)

        self.summary, self._unknown = ElidedLabel("heading"), ElidedLabel("heading")
        self.due.nothing.setText("Working out the dates…")
        ahead = panel(stack(self.summary, margins=(16, 0)))
        ahead.setContentsMargins(0, 12, 0, 0)
        left = panel(stack(panel(stack(ahead, self.timeline, spacing=0), "bar"), self.due, spacing=0))
        warning = theme.plain_label("Any of these could be due too. Open one to enter its dates.", "caption", wrap=True)
        self.completing = button("", self._ask_missing_dates)
        head = panel(stack(self._unknown, warning, row(self.completing, None), margins=(16, 12), spacing=4), "bar")
        self._beside = panel(stack(head, self.undated, spacing=0))
        self._beside.setMinimumWidth(200)
        self._beside.hide()
        lists = remembered_splitter(
            "renewals/lists", Qt.Orientation.Horizontal, [(left, 850, 3), (self._beside, 296, 1)]
        )
        tools = [action_push_button(one) for one in (*self._decisions, self._take_back, self._opening)]
        self._how = tool_button("How It Renews", "edit", self._kinds)
        self.workings = WorkingsPane(self.snapshot, [self._how, *tools])
        panes = [(lists, 470, 1), (self.workings, 220, 0)]
        layout = stack(heading, spacing=0)
        layout.addWidget(remembered_splitter("renewals/workings", Qt.Orientation.Vertical, panes), 1)
        self.setLayout(layout)
        self.setFocusProxy(self.due)

    def _list(self) -> None:
        days = next(HORIZONS[one.text()] for one in self._horizons.buttons() if one.isChecked())
        # One that renews in this time is listed under that day, even if its period of notice is not known.
        dues = [(due_within(one, days), one) for one in self._renewals]
        undated = [one for due, one in dues if one.is_undated and not due]
        dated = [(due, one) for due, one in dues if due or not one.is_undated]
        dated.sort(key=lambda pair: pair[0].day if pair[0] else date.max)
        notices = [one for due, one in dated if due and due.is_notice]
        due = [one for due, one in dated if due or days is None]
        listed = notices if self.notices_only.isChecked() else due
        self.due.list_renewals(listed, days)
        self.undated.list_renewals(undated, None)
        self.timeline.plot(listed, self.today, days or YEAR)
        self.summary.setText(_summary(len(due), len(notices), self.today + timedelta(days) if days else None))
        self.due.nothing.setText("" if listed else _why_empty([one for _, one in dated], days, bool(undated)))
        self._unknown.setText(f"Dates unknown: {len(undated):,}")
        self._beside.setVisible(bool(undated))
        lacking = sum(one.missing_date is not None for one in undated)
        self.completing.setText(f"Enter {count_of(lacking, 'Missing Date')}…")
        self.completing.setVisible(lacking > 0)
        self._exporting.setEnabled(bool(self._for_calendar()))
        kept = self.current.contract_id if self.current else None
        self._turn_to(next((one for one in (*listed, *undated) if one.contract_id == kept), None))
        if not (self.due.choose(kept) or self.undated.choose(kept)) and listed:
            self.due.choose(listed[0].contract_id)

    def _turn_to(self, renewal: Renewal | None) -> None:
        self.current = renewal
        self.timeline.mark(renewal.contract_id if renewal else None)
        self.workings.show_renewal(renewal)
        self._opening.setEnabled(renewal is not None)
        is_read = renewal is not None and self._is_read(renewal.contract_id)
        self._how.setEnabled(is_read)
        for command in (*self._decisions, self._kinds.menuAction()):
            command.setEnabled(is_read)
        self._take_back.setVisible(bool(renewal and renewal.decision))

    def _open(self) -> None:
        """A file that was never read is shown in the library, where it can be tried again or unlocked."""
        if self.current and self._is_read(self.current.controlling_id):
            self.open_requested.emit(self.current.controlling_id, "expiration_date")
        elif self.current:
            self.drilldown_requested.emit(Drilldown(self.current.name, frozenset(self.current.members)))

    def _ask_missing_dates(self) -> None:
        self.dates_requested.emit([one.missing_date for one in self.undated.rows if one.missing_date])

    def _is_read(self, contract_id: int) -> bool:
        contract = self.snapshot.contracts.get(contract_id)
        return bool(contract and contract.pages)

    def _ask_day(self, kind: DecisionKind) -> None:
        if renewal := self.current:
            DecisionDialog(self, renewal.name, kind, partial(self._decide, renewal)).open()

    def _withdraw(self) -> None:
        if self.current:
            self._decide(self.current, None)

    def _decide(self, renewal: Renewal, decision: Decision | None) -> None:
        what = decision_in_words(decision) if decision else "Taken back"
        self._former.append((renewal.contract_id, renewal.decision))
        self._record(renewal.contract_id, decision, f"{what}: {renewal.name}")

    def _record(self, contract_id: int, decision: Decision | None, report: str = "") -> None:
        def recorded(changed: list[int]) -> None:
            self.snapshot.refresh(changed)
            self._notice.tell(report or "Undone.", {"Undo": self._undo.trigger} if report else None)

        self._undo.setEnabled(bool(self._former))
        self._writer.run(partial(self._library.renewals.decide, contract_id, decision), recorded)

    def _set_kind(self, kind: RenewalKind) -> None:
        if self.current:
            correct = partial(self._library.renewals.set_kind, self.current.contract_id, kind)
            self._writer.run(correct, self.snapshot.refresh)

    def _for_calendar(self) -> list[Renewal]:
        """The renewals to export. One that is listed but can no longer be stopped needs no reminder."""
        return [one for one in self.due.rows if one.due and one.due == due_within(one, self.due.listing.days)]

    def _ask_where(self) -> None:
        listed, left_out = self._for_calendar(), len(self.undated.rows)

        def written(path: Path, _: object) -> None:
            text = f"Exported {count_of(len(listed), 'agreement')} to {path.name}. Open it in your calendar."
            text += f" Left out: {left_out:,} with unknown dates." if left_out else ""
            self._notice.tell(text, folder_link(path), stays=True)

        def write(path: Path) -> None:
            self._writer.run(partial(self._library.export_calendar, path, listed), partial(written, path))

        name = f"{self._library.path.stem} deadlines.ics"
        choose_destination(self, "Export to Calendar", name, FORMATS[".ics"], write)


def _summary(due: int, notices: int, last: date | None) -> str:
    if last is None:
        return f"{count_of(due, 'agreement')} with known dates"
    ends = f", and {count_of(due - notices, 'term')} ending" if due > notices else ""
    return f"{count_of(notices, 'notice') if notices else 'No known notice'} due by {format_date(last)}{ends}"


def _why_empty(dated: list[Renewal], days: int | None, has_undated: bool) -> str:
    later = [one.due.day for one in dated if one.due and days and not one.is_due_within(days)]
    following = f" The next date is {format_date(min(later))}." if later else ""
    return f"Nothing {'with known dates ' if has_undated else ''}falls due in this time.{following}"
