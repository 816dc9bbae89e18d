"""Giving files to the library, and saying what became of each."""

import os.path
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lexdesk.core.display import count_of
from lexdesk.core.file_types import SUFFIXES
from lexdesk.core.paths import RESOURCES
from lexdesk.core.records import AlertKind, Contract, FileState
from lexdesk.gui.browser.scopes import (
    CHANGED,
    JUST_ADDED,
    NEWS,
    WITH_PROBLEMS,
    describe_gains,
    describe_news,
    gained_text,
)
from lexdesk.gui.dialogs.files import Mode, choose
from lexdesk.gui.dialogs.password import PasswordDialog
from lexdesk.gui.importer import Importer
from lexdesk.gui.snapshot import Snapshot, has_problem
from lexdesk.gui.status import Links, NoticeStrip
from lexdesk.gui.worker import Worker

MOST_OFFERED = 20  # for watching; looking at thousands of dropped files would hold up the window
_OUTCOMES = {
    FileState.ANALYSED: "analysed",
    FileState.DUPLICATE: "duplicate",
    FileState.PARTIAL: "partly read",
    FileState.LOCKED: "locked",
    FileState.FAILED: "could not be read",
    FileState.WAITING: "not read yet",
}


class Intake(QObject):
    scope_requested = Signal(object)
    triage_requested = Signal()
    watch_requested = Signal(list)  # folders

    def __init__(self, snapshot: Snapshot, importer: Importer, notice: NoticeStrip, parent: QWidget) -> None:
        super().__init__(parent)
        self._snapshot, self.importer, self._notice, self._host = snapshot, importer, notice, parent
        self._is_adding = False
        self._folders: list[Path] = []  # among what is being added
        self._worker = Worker(self)
        importer.changed.connect(self._take_changed)
        importer.listed.connect(self._take_listed)
        importer.finished.connect(self._finish)

    def add(self, paths: Sequence[Path]) -> None:
        if not self._is_adding:
            self._snapshot.just_added, self._folders = set(), []
        self._folders += [path.absolute() for path in paths[:MOST_OFFERED] if os.path.isdir(path)]  # noqa: PTH112
        self._is_adding = True
        self._notice.hide()
        self.importer.add(paths)

    def choose_files(self) -> None:
        patterns = " ".join(f"*{spelt}" for suffix in sorted(SUFFIXES) for spelt in (suffix, suffix.upper()))
        choose(self._host, "Add Contracts", Mode.ExistingFiles, [f"Contracts ({patterns})", "All files (*)"], self.add)

    def choose_folder(self) -> None:
        choose(self._host, "Add a Folder", Mode.Directory, [], self.add)

    def add_samples(self) -> None:
        self.add(sorted((RESOURCES / "samples").glob("*.pdf")))

    def unlock(self, ids: Sequence[int]) -> None:
        locked = self._snapshot.in_state(FileState.LOCKED)
        what = f"“{self._snapshot.contracts[ids[0]].source.name}”" if len(ids) == 1 else count_of(len(ids), "file")

        def attempt(password: str, everywhere: bool) -> None:
            self.importer.reanalyse(locked if everywhere else ids, password)

        PasswordDialog(self._host, what, attempt, len(locked) - len(ids)).open()

    def dismiss_gains(self, ids: list[int]) -> None:
        self._worker.run(
            lambda: self._snapshot.library.dismiss_alerts(ids, [AlertKind.GAINED_TEXT]), self._snapshot.refresh
        )

    def _take_listed(self, ids: list[int]) -> None:
        self._snapshot.just_added.update(ids)
        self._snapshot.refresh(ids)

    def _take_changed(self, ids: list[int]) -> None:
        if self._is_adding:  # the contracts in an archive become known only as it is read
            self._snapshot.just_added.update(one for one in ids if one not in self._snapshot.contracts)
        self._snapshot.refresh_soon(ids)

    def _finish(self, covered: list[int]) -> None:
        was_adding, self._is_adding = self._is_adding, False
        if self.importer.is_cancelled:
            self._snapshot.refresh()
        else:
            self._snapshot.refresh(covered, then=lambda: self._account_for(covered, was_adding))

    def _account_for(self, ids: list[int], was_adding: bool) -> None:
        contracts = [self._snapshot.contracts[one] for one in ids if one in self._snapshot.contracts]
        if not contracts:
            if was_adding:
                self._notice.tell("No files were found there.")
            return
        known = sum(one not in self._snapshot.just_added for one in ids) if was_adding else 0
        counts = Counter(contract.state for contract in contracts)
        outcomes = ", ".join(f"{counts[state]:,} {words}" for state, words in _OUTCOMES.items() if counts[state])
        text = f"{count_of(len(contracts), 'file')}: {outcomes}."
        if counts.keys() == {FileState.ANALYSED}:
            text = f"{count_of(len(contracts), 'file')} analysed."
        if len(contracts) == 1:
            text = f"{contracts[0].source.name}: {contracts[0].message or _OUTCOMES[contracts[0].state] + '.'}"
        if known:
            text += f" {'Already' if known == len(ids) else f'{known:,} already'} in the library."
        is_news = not was_adding and not self._snapshot.news.keys().isdisjoint(ids)
        links = self._offers([contract for contract in contracts if has_problem(contract)], was_adding, is_news)
        text = describe_news(self._snapshot) if is_news else text
        if changed := [contract for contract in contracts if contract.alerts]:
            gained = gained_text(changed)
            text += f" {describe_gains(gained)}" if gained else f" {count_of(len(changed), 'contract')} changed."
            links = {"Show Changed": partial(self.scope_requested.emit, CHANGED), **dict(list(links.items())[:1])}
        self._notice.tell(text, links, stays=bool(links.keys() - {"Triage"}))

    def _offers(self, troubled: list[Contract], was_adding: bool, is_news: bool) -> Links:
        links: dict[str, Callable[[], object]] = {}
        if troubled and all(contract.state is FileState.LOCKED for contract in troubled):
            links["Enter Password…"] = self._unlock_first
        elif troubled:
            links["Show Problems"] = partial(self.scope_requested.emit, WITH_PROBLEMS)
        elif is_news or (was_adding and 0 < len(self._snapshot.just_added) < len(self._snapshot.contracts)):
            links["Show"] = partial(self.scope_requested.emit, NEWS if is_news else JUST_ADDED)
        if was_adding and (folders := [one for one in self._folders if not self._snapshot.is_watched(one)]):
            links[f"Watch the Folder{'s' * (len(folders) > 1)}"] = partial(self.watch_requested.emit, folders)
        if was_adding and self._snapshot.just_added:
            links["Triage"] = self.triage_requested.emit
        return links

    def _unlock_first(self) -> None:
        if locked := self._snapshot.in_state(FileState.LOCKED):
            self.unlock(locked[-1:])
