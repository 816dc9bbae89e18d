"""The triage screen: a playbook's rules beside the contracts that break them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QMenu

from lexdesk.core.display import count_of
from lexdesk.gui import parts, theme
from lexdesk.gui.boards.base import Board, Drilldown
from lexdesk.gui.dialogs.files import Mode, choose, choose_destination, folder_link
from lexdesk.gui.dialogs.prompts import ask
from lexdesk.gui.parts import MenuEntry, action, action_push_button, named
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.status import NoticeStrip
from lexdesk.gui.triage.playbook_dialog import PlaybookDialog
from lexdesk.gui.triage.ranked_list import RankedList
from lexdesk.gui.triage.report_dialog import ReportDialog
from lexdesk.gui.triage.rule_list import RuleList
from lexdesk.gui.widgets.controls import bar_of, column_of
from lexdesk.gui.widgets.screen import title_of
from lexdesk.gui.worker import Worker
from lexdesk.playbook import Playbook, PlaybookError, Result, Triage
from lexdesk.playbook.checking import OPEN_RESULTS
from lexdesk.playbook.rules import SUFFIX, read_playbook, starters


class _Checked(NamedTuple):
    playbooks: list[Playbook]
    current: Playbook
    triage: Triage | None
    problem: str = ""


class TriageBoard(Board):
    findings_requested = Signal(int)  # a contract, to be opened at its worst finding
    company_requested = Signal()
    follows_listing = follows_just_added = True

    def __init__(self, snapshot: Snapshot, notice: NoticeStrip) -> None:
        super().__init__(snapshot, "Triage", "triage")
        self._playbooks, self._notice = snapshot.library.playbooks, notice
        self._checked: _Checked | None = None
        self._writer = Worker(self)
        self.listing = RankedList(snapshot)
        self.rules = RuleList()
        self.playbook = named(QComboBox(), "Playbook")
        self.summary, self.problem = parts.ElidedLabel("heading"), theme.plain_label(wrap=True)
        self._make_commands()
        self._build()
        self.playbook.textActivated.connect(lambda name: self._change(partial(self._playbooks.choose, name)))
        self.rules.currentRowChanged.connect(self._list)
        self.rules.itemDoubleClicked.connect(self._editing.trigger)
        self.listing.doubleClicked.connect(self._open)
        action(self.listing, "Open", self._open, "Return", "Enter", "Space")

    def read(self, today: date) -> _Checked:
        known, current = self._playbooks.all(), self._playbooks.current()
        try:
            return _Checked(known, current, self._playbooks.check(current, self.within))
        except PlaybookError as error:  # as when a field that it names has been removed
            return _Checked(known, current, None, str(error))

    def present(self, content: _Checked) -> None:
        self._checked, triage = content, content.triage
        _refill(self.playbook, [one.name for one in content.playbooks], content.playbooks.index(content.current))
        self.playbook.setToolTip(theme.plain_tooltip(content.current.description))
        self.problem.setText(content.problem)
        self._broken.setVisible(triage is None)
        self._nameless.setVisible(bool(triage and triage.needs_company))
        self._reporting.setEnabled(triage is not None)
        is_starter = content.current.name in (one.name for one in starters())
        self._removing.setText("&Restore the Starter…" if is_starter else "&Delete This Playbook…")
        self._removing.setEnabled(content.current not in starters())
        self.rules.fill(triage)
        self._list()

    def tour(self, contract_id: int) -> list[int]:
        return [one.id for one in self.listing.ranking.contracts if one.pages]

    def menus(self) -> dict[str, Sequence[MenuEntry]]:
        return {"&Contract": [self._opening, None, self._briefing, self._reporting], "&Review": self._about_playbooks}

    def _make_commands(self) -> None:
        self._opening = action(self, "&Open at the Worst Finding", self._open)
        self._briefing = action(self, "Export &Brief…", self._export_brief, "Ctrl+Shift+B")
        self._reporting = action(self, "Findings &Report…", self._export_report, "Ctrl+Shift+R")
        self._editing = action(self, "&Edit Rules…", self._edit, "E")
        self._removing = action(self, "&Delete This Playbook…", self._remove)
        self._about_playbooks: list[MenuEntry] = [
            self._editing,
            action(self, "&New Playbook…", partial(self._edit, is_new=True)),
            None,
            action(self, "&Open a File…", self._ask_for_file),
            action(self, "&Share as a File…", self._share),
            None,
            self._removing,
        ]

    def _build(self) -> None:
        self.playbook.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.playbook.setMaximumWidth(240)
        more = parts.tool_button("Playbook", "edit", parts.fill(QMenu(self), self._about_playbooks))
        exports = (action_push_button(self._briefing), action_push_button(self._reporting, "primary"))
        heading = self.heading(self.playbook, more, None, *exports)
        edit = partial(parts.button, "Edit Rules…", self._editing.trigger, "link")
        self._broken = parts.banner("caution", self.problem, edit())
        plea = theme.plain_label(
            "These rules depend on which party you are. They are unsure until you name your company.", wrap=True
        )
        self._nameless = parts.banner(
            "company", plea, parts.button("Name Your Company…", self.company_requested.emit, "link")
        )
        self._broken.hide()
        self._nameless.hide()
        self.summary.setText("Checking…")
        keys = theme.plain_label("Return opens a contract; Space then steps through the findings", "caption")
        top = bar_of(self.summary, None, keys, margin=16)
        left = column_of(top, self.listing)
        right = column_of(bar_of(theme.plain_label("Rules", "heading"), None, edit()), self.rules)
        panes = parts.remembered_splitter("triage/rules", Qt.Orientation.Horizontal, [(left, 830, 3), (right, 280, 1)])
        layout = parts.stack(heading, self._broken, self._nameless, spacing=0)
        layout.addWidget(panes, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.listing)

    def _list(self) -> None:
        triage = self._checked.triage if self._checked else None
        ids, words = triage.ranked if triage else [], "Nothing was checked"
        if triage and self.rules.chosen:
            caught = set().union(*triage.caught_by(self.rules.chosen).values())
            ids, words = (
                [one for one in ids if one in caught],
                f"{count_of(len(caught), 'contract')} caught by this rule",
            )
        elif triage:
            counts = triage.counts()
            totals = ", ".join(f"{counts[result]:,} {result}" for result in (*OPEN_RESULTS, Result.PASS))
            words = f"{count_of(counts.total(), 'contract')}: {totals}"
        self.summary.setText(words)
        self.listing.fill(triage, ids)
        for command in (self._opening, self._briefing):
            command.setEnabled(bool(ids))

    def _open(self) -> None:
        """A file that was never read is shown in the library, where it can be tried again or unlocked."""
        if (contract := self.listing.current) and contract.pages:
            self.findings_requested.emit(contract.id)
        elif contract:
            self.drilldown_requested.emit(Drilldown(contract.source.name, frozenset({contract.id})))

    def _change(self, write: partial[None]) -> None:
        self._writer.run(write, lambda _: self._follow_library())

    def _edit(self, is_new: bool = False) -> None:
        if checked := self._checked:
            edited = Playbook(self._free_name("Our positions")) if is_new else checked.current
            taken = [one.name for one in checked.playbooks if one.name != edited.name]
            dialog = PlaybookDialog(self, self.snapshot, edited, taken, self.within, self.rules.chosen)
            dialog.accepted.connect(self._follow_library)
            dialog.open()

    def _free_name(self, name: str) -> str:
        taken = {one.name for one in self._checked.playbooks} if self._checked else set()
        return next(one for one in (name, *(f"{name} {n}" for n in range(2, len(taken) + 3))) if one not in taken)

    def _ask_for_file(self) -> None:
        def take(path: Path) -> None:
            """Imports a playbook. It never replaces a different one of the same name."""
            playbook = read_playbook(path)
            is_known = playbook in self._playbooks.all()
            self._playbooks.save(playbook if is_known else replace(playbook, name=self._free_name(playbook.name)))

        kinds = [f"Playbooks (*{SUFFIX})", "All files (*)"]
        choose(self, "Playbook to Open", Mode.ExistingFile, kinds, lambda paths: self._change(partial(take, paths[0])))

    def _share(self) -> None:
        def write(path: Path) -> None:
            self._writer.run(partial(self._playbooks.share, path), lambda _: self._tell_written(path))

        choose_destination(self, "Playbook to Share", f"{self.playbook.currentText()}{SUFFIX}", "Playbook", write)

    def _remove(self) -> None:
        name, verb = self.playbook.currentText(), self._removing.text()[1:].split()[0]
        remove = partial(self._change, partial(self._playbooks.delete, name))
        ask(self, f"{verb} “{name}”?", "The rules that you wrote in it will be lost.", verb, remove)

    def _export_brief(self) -> None:
        if (contract := self.listing.current) and self._checked:
            write = partial(self._playbooks.export_brief, contract_id=contract.id, triage=self._checked.triage)
            ReportDialog(
                self, "Export Brief", f"{title_of(contract)} brief", write, self._writer, self._tell_written
            ).open()

    def _export_report(self) -> None:
        if self._checked:
            write = partial(self._playbooks.export_report, triage=self._checked.triage)
            name = f"{self._checked.current.name} findings {self.today}"
            ReportDialog(self, "Export Findings Report", name, write, self._writer, self._tell_written).open()

    def _tell_written(self, path: Path) -> None:
        self._notice.tell(f"Wrote {path.name}.", folder_link(path), stays=True)


def _refill(box: QComboBox, texts: list[str], current: int) -> None:
    """Refills the list of playbooks only if it has changed, as it may be open."""
    if texts != [box.itemText(index) for index in range(box.count())]:
        box.clear()
        box.addItems(texts)
    box.setCurrentIndex(current)
