"""Editing a playbook's rules, with what the rule in hand catches in view."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from lexdesk.core.errors import LexDeskError
from lexdesk.gui import parts, theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.dialogs.prompts import ask
from lexdesk.gui.parts import named
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.triage.condition_editor import ConditionEditor
from lexdesk.gui.triage.ranked_list import result_icon
from lexdesk.gui.widgets.controls import ProblemLabel
from lexdesk.gui.widgets.screen import title_of
from lexdesk.gui.worker import Worker
from lexdesk.playbook import Finding, Playbook, PlaybookError, Result, Rule, Severity, building

_PAUSE_MS = 120
_MOST_CAUGHT = 40
_BLANK = Rule("", "")

Caught = tuple[str, list[tuple[int, Finding]]]  # in words, and the first of them


class PlaybookDialog(Dialog):
    """`taken` are the other playbooks' names, and `ids` the contracts to try the rules on."""

    def __init__(
        self,
        parent: QWidget,
        snapshot: Snapshot,
        playbook: Playbook,
        taken: Collection[str],
        ids: Collection[int] | None,
        first_rule: str = "",
    ) -> None:
        super().__init__(parent, "Edit Rules", "Save")
        self._snapshot, self._original, self._taken, self._ids = snapshot, playbook, taken, ids
        self._fields = list(snapshot.fields.values())
        self._rules = list(playbook.rules) or [_BLANK]
        self._worker, self._pause = Worker(self), QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.playbook_name = named(QLineEdit(playbook.name), "The playbook's name")
        self.listing, self.caught = named(QListWidget(), "Rules"), named(QListWidget(), "What the rule catches")
        self.name, self.severity = named(QLineEdit(), "The rule's name"), named(QComboBox(), "Severity")
        self.severity.addItems([f"{one.capitalize()} severity" for one in Severity])
        self.require = ConditionEditor("The contract must meet", "", self._fields)
        self.when = ConditionEditor("It applies to", "every contract", self._fields)
        self.advice = named(QLineEdit(placeholderText="What to do about a deviation"), "Advice")
        self.outcome = theme.plain_label(role="heading", wrap=True)
        self.problem = ProblemLabel()
        self._build()
        self._pause.timeout.connect(self._try_rule)
        self.listing.currentRowChanged.connect(self._show_rule)
        for signal in (self.name.textEdited, self.advice.textEdited, self.severity.activated):
            signal.connect(self._take_edit)
        for editor in (self.require, self.when):
            editor.edited.connect(self._take_edit)
            editor.edited.connect(self._pause.start)
        self.finished.connect(self._worker.shut_down)
        self._list(next((row for row, rule in enumerate(self._rules) if rule.name == first_rule), 0))

    def accept(self) -> None:
        name, playbooks = self.playbook_name.text().strip(), self._snapshot.library.playbooks
        try:
            if name in self._taken:
                raise PlaybookError(f"There is already a playbook called “{name}”.")
            if not self._finished_rules():
                raise PlaybookError("A playbook needs a rule. Choose Add a Test to begin one.")
            playbooks.save(replace(self._original, name=name, rules=self._finished_rules()), self._original.name)
        except LexDeskError as error:
            self.problem.tell(error)
        else:
            super().accept()

    def reject(self) -> None:
        if self._finished_rules() == self._original.rules:
            super().reject()
        else:
            ask(self, "Discard your changes to the rules?", "", "Discard", super().reject)

    def _build(self) -> None:
        for listing in (self.listing, self.caught):
            listing.setWordWrap(True)
            listing.setIconSize(QSize(16, 16))
            listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.caught.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        tools = [
            parts.tool_button("New Rule", "add", self._add_rule),
            None,
            parts.tool_button("Move up", "up", partial(self._move, -1), show_text=False),
            parts.tool_button("Move down", "down", partial(self._move, 1), show_text=False),
            parts.tool_button("Remove this rule", "minus", self._remove_rule, show_text=False),
        ]
        heading = partial(theme.plain_label, role="heading")
        side = parts.panel(
            parts.stack(heading("Playbook"), self.playbook_name, self.listing, parts.row(*tools, spacing=0))
        )
        side.setFixedWidth(270)
        form = parts.stack(
            *(heading("Rule"), parts.row(self.name, self.severity), 6, self.require, 6, self.when, 6),
            *(heading("Advice"), self.advice, 8, self.outcome, self.caught),
        )
        self.lay_out(parts.row(side, form, spacing=20), self.problem)
        self.resize(1040, 660)
        self.listing.setFocus()

    def _finished_rules(self) -> tuple[Rule, ...]:
        return tuple(replace(rule, name=self._name_of(rule)) for rule in self._rules if rule != _BLANK)

    def _name_of(self, rule: Rule) -> str:
        return rule.name.strip() or building.in_words(rule.require, self._fields) or "New rule"

    def _list(self, row: int) -> None:
        with QSignalBlocker(self.listing):
            self.listing.clear()
            self.listing.addItems([self._name_of(rule) for rule in self._rules])
        self.listing.setCurrentRow(row)

    def _add_rule(self) -> None:
        self._rules.append(_BLANK)
        self._list(len(self._rules) - 1)
        self.require.adding.click()

    def _remove_rule(self) -> None:
        del self._rules[row := self.listing.currentRow()]
        self._rules = self._rules or [_BLANK]
        self._list(min(row, len(self._rules) - 1))

    def _move(self, direction: int) -> None:
        if 0 <= (row := self.listing.currentRow() + direction) < len(self._rules):
            self._rules.insert(row, self._rules.pop(row - direction))
            self._list(row)

    def _show_rule(self, row: int) -> None:
        rule = self._rules[row]
        self.name.setText(rule.name)
        self.name.setPlaceholderText(self._name_of(replace(rule, name="")))
        self.advice.setText(rule.advice)
        self.severity.setCurrentIndex(list(Severity).index(rule.severity))
        self.require.show_condition(rule.require)
        self.when.show_condition(rule.when)
        self._try_rule()

    def _take_edit(self) -> None:
        row, severity = self.listing.currentRow(), list(Severity)[self.severity.currentIndex()]
        rule = self._rules[row] = Rule(
            self.name.text(), self.require.text, self.when.text, severity, self.advice.text()
        )
        self.listing.item(row).setText(self._name_of(rule))
        self.name.setPlaceholderText(self._name_of(replace(rule, name="")))
        self.problem.hide()

    def _try_rule(self) -> None:
        self._worker.run_instead(partial(self._catch, self._rules[self.listing.currentRow()]), self._show_caught)

    def _catch(self, rule: Rule) -> Caught:
        """Called off the GUI thread."""
        if not rule.require.strip():
            return "Choose Add a Test to say what a contract must meet.", []
        try:
            triage = self._snapshot.library.playbooks.check(
                Playbook("Trial", (replace(rule, name="Trial"),)), self._ids
            )
        except PlaybookError as error:
            return str(error.__cause__ or error), []
        failing, unsure = (len(ids) for ids in triage.caught_by("Trial").values())
        applying = triage.applies_to("Trial")
        words = f"{failing:,} fail, {unsure:,} unsure, {applying - failing - unsure:,} pass"
        words += f". It does not apply to {left_out:,}." if (left_out := len(triage.ranked) - applying) else "."
        caught = [one for one in triage.ranked if triage.result(one) is not Result.PASS][:_MOST_CAUGHT]
        return words, [(one, finding) for one in caught for finding in triage.deviations(one)]

    def _show_caught(self, caught: Caught) -> None:
        self.outcome.setText(caught[0])
        self.caught.clear()
        for contract_id, finding in caught[1]:
            if contract := self._snapshot.contracts.get(contract_id):
                QListWidgetItem(result_icon(finding.result), f"{title_of(contract)}: {finding.reason}", self.caught)
