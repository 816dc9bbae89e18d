"""The parts of a library that the sidebar offers."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from lexdesk.core.display import count_of
from lexdesk.core.records import AlertKind, Contract
from lexdesk.gui.grid.sorting import natural
from lexdesk.gui.snapshot import Folder, Snapshot, has_problem


@dataclass(frozen=True, slots=True)
class Scope:
    title: str
    icon: str
    when_empty: str = "Nothing here"
    explanation: str = ""
    folder: Folder = ()

    def members(self, snapshot: Snapshot) -> set[int] | None:
        """The ids of its contracts, or None for every contract."""
        if self.folder:
            depth = len(self.folder)
            return {one for one, folder in snapshot.folders.items() if folder[:depth] == self.folder}
        if self == NEEDS_REVIEW:
            return snapshot.needs_review & snapshot.contracts.keys()
        if self == NEWS:
            return snapshot.news.keys() & snapshot.contracts.keys()
        if self == CHANGED:
            return {one.id for one in snapshot.contracts.values() if one.alerts}
        if self == JUST_ADDED:
            return snapshot.just_added & snapshot.contracts.keys()
        return {one.id for one in snapshot.contracts.values() if has_problem(one)} if self == WITH_PROBLEMS else None


EVERYTHING = Scope("All contracts", "library")
NEEDS_REVIEW = Scope(
    "Needs review",
    "review",
    "No key answer is in doubt",
    "Contracts with a possible or unread answer, not yet verified, on a key term or a taught field.",
)
WITH_PROBLEMS = Scope("Problems", "problems", "No file has a problem")
CHANGED = Scope(
    "Changed", "caution", explanation="These have changed, or reviewers disagree on them. Open one to see how."
)
JUST_ADDED = Scope("Just added", "waiting")
NEWS = Scope("Since last time", "new", "Nothing has changed in the watched folders")


def describe_news(snapshot: Snapshot) -> str:
    counts = ", ".join(f"{count:,} {word.lower()}" for word, count in Counter(snapshot.news.values()).items())
    return f"In the watched folders since last time: {counts}." if counts else ""


def gained_text(contracts: Iterable[Contract]) -> list[int]:
    return [one.id for one in contracts if any(alert.kind is AlertKind.GAINED_TEXT for alert in one.alerts)]


def describe_gains(ids: list[int]) -> str:
    return f"{count_of(len(ids), 'contract')} gained text that an earlier version of LexDesk had missed."


@dataclass(frozen=True, slots=True)
class Branch:
    folder: Folder
    count: int  # subfolders included
    children: tuple["Branch", ...]


def folder_tree(folders: Iterable[Folder]) -> tuple[Branch, ...]:
    """Built from each contract's folder. Leaves out folders that hold only one subfolder, and an empty top level."""
    own = Counter(folders)
    below: dict[Folder, set[Folder]] = defaultdict(set)
    for folder in own:
        while folder and folder not in below[folder[:-1]]:
            below[folder[:-1]].add(folder)
            folder = folder[:-1]

    def grow(folder: Folder) -> Branch:
        children = tuple(sorted(map(grow, below[folder]), key=lambda child: natural(child.folder[-1])))
        if len(children) == 1 and not own[folder]:
            return children[0]
        return Branch(folder, own[folder] + sum(child.count for child in children), children)

    top = grow(())
    return (top,) if own[top.folder] else top.children
