"""Carrying what people entered to the contracts that a file's pages were split or joined into."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Status
from lexdesk.core.records import Alert, AlertKind, FileState, Verdict
from lexdesk.core.source import split_digest
from lexdesk.store import alerts, attributes, contents, derived, entries, history, reanchoring
from lexdesk.store.entries import Entry
from lexdesk.store.history import Lead

KEPT_WHOLE = "file:whole"  # an attribute: a person joined all its parts, so it is not split again
_TOLD = "This file was split or joined. What was entered went with its pages: check that it is on the right contract."


class _Pages(NamedTuple):
    identity: int
    first: int  # in the file
    analysis: Analysis

    def holds(self, page: int) -> bool:
        return self.first <= page < self.first + len(self.analysis.document.pages)


def settle(db: Database) -> tuple[list[int], set[tuple[int, int]]]:
    """Handles the `successions` within one file. Gives the identities that changed, and the pairs that must wait."""
    rows = db.execute(
        "SELECT earlier_id, later_id, e.digest, l.digest FROM successions"
        " JOIN identities e ON e.id = earlier_id JOIN identities l ON l.id = later_id"
        " WHERE substr(e.digest, 1, 64) = substr(l.digest, 1, 64) ORDER BY earlier_id, later_id"
    ).fetchall()
    by_file = defaultdict(list)
    for earlier, later, digest, _ in rows:
        by_file[split_digest(digest)[0]].append((earlier, later))
    changed, waiting = [], set()
    for pairs in by_file.values():
        laters = {later for _, later in pairs}
        if any(_is_waiting(db, one) for one in laters) or not any(contents.exists(db, one) for one in laters):
            waiting.update(pairs)
            continue
        changed += _carry(db, _loaded(db, {earlier for earlier, _ in pairs}), _loaded(db, laters))
        db.conn.executemany("DELETE FROM successions WHERE earlier_id = ? AND later_id = ?", pairs)
        for earlier in {earlier for earlier, _ in pairs}:
            changed += _retire(db, earlier, _loaded(db, laters)[0].identity)
    return changed, waiting


def _is_waiting(db: Database, identity: int) -> bool:
    query = "SELECT 1 FROM files WHERE identity_id = ? AND state = ?"
    return db.execute(query, (identity, FileState.WAITING)).fetchone() is not None


def _loaded(db: Database, identities: set[int]) -> list[_Pages]:
    found = []
    for identity in identities:
        if contents.exists(db, identity):
            pages = split_digest(db.execute("SELECT digest FROM contents WHERE id = ?", (identity,)).fetchone()[0])[1]
            found.append(_Pages(identity, pages.first if pages else 1, contents.model_analysis(db, identity)))
    return sorted(found, key=lambda one: one.first)


def _carry(db: Database, earliers: list[_Pages], laters: list[_Pages]) -> list[int]:
    reviewed = [earlier for earlier in earliers if history.has_any(db, earlier.identity)]
    carried: dict[tuple[int, str], list[Entry]] = defaultdict(list)
    for earlier in reviewed:
        for field_id, entry in entries.load(db, earlier.identity).items():
            home = _home(field_id, entry, earlier, laters)
            carried[home.identity, field_id].append(_moved(field_id, entry, earlier, home))
            if entry.status is Status.NOT_FOUND:  # absent from the whole, so from each part
                for other in laters:
                    carried[other.identity, field_id] += [replace(entry, note="")] * (other is not home)
    for (identity, field_id), given in carried.items():
        entries.save(db, identity, field_id, _merged(given, len(earliers)))
    for later in laters if reviewed else ():
        for earlier in reviewed:
            history.HistoryComparison(db, later.identity, db, earlier.identity).copy_lines()
        derived.refresh(db, later.identity)
        alerts.add(db, later.identity, Alert(AlertKind.REGROUPED, _TOLD, needs_review=True))
    return [later.identity for later in laters] if reviewed else []


def _home(field_id: str, entry: Entry, earlier: _Pages, laters: list[_Pages]) -> _Pages:
    """The contract that has the page of the person's passage, or else of LexDesk's, or else the first."""
    starts = [passage.spans[0][0] for passage in entry.passages if passage.spans]
    if (answer := earlier.analysis.answers.get(field_id)) and answer.status.is_present:
        starts += [evidence.spans[0].start for evidence in answer.evidence[:1]]
    pages = [earlier.first + earlier.analysis.document.page_at(start) - 1 for start in starts]
    return next((later for page in pages for later in laters if later.holds(page)), laters[0])


def _moved(field_id: str, entry: Entry, earlier: _Pages, home: _Pages) -> Entry:
    """A verdict stands unless words that it rests on went to another contract, or the value confirmed has changed."""
    moved = reanchoring.anchored_in(entry, earlier.analysis.document.text, home.analysis.document.text)
    is_joined = len(home.analysis.document.pages) > len(earlier.analysis.document.pages)
    if entry.verdict is None or entry.status is Status.NOT_FOUND or is_joined:
        return moved
    answer = home.analysis.answers.get(field_id)
    is_same = entry.verdict is Verdict.CORRECTED or (answer is not None and answer.values == entry.values)
    holds = is_same and moved.passages and all(passage.spans for passage in moved.passages)
    return moved if holds else replace(moved, lapsed=True)


def _merged(given: list[Entry], parts: int) -> Entry:
    """Merges the entries of joined parts. A found clause beats an absence, and a losing value is kept in a note."""
    best, *others = sorted(given, key=lambda entry: (not entry.stands, entry.status is not Status.FOUND))
    rivals = [one for one in others if one.stands and one.status is Status.FOUND and one.values != best.values]
    for other in others:
        best = replace(best, note=entries.later_note(best, other, Lead.NEITHER))
    notes = [best.note, *(f"Verified in pages that were joined to these: {'; '.join(one.values)}" for one in rivals)]
    absences = sum(entry.stands and entry.status is Status.NOT_FOUND for entry in given)
    is_doubtful = bool(rivals) or (best.status is Status.NOT_FOUND and absences < parts)
    return replace(best, note="\n".join(filter(None, notes)), lapsed=best.lapsed or is_doubtful)


def _retire(db: Database, earlier: int, first: int) -> list[int]:
    """Moves decisions, links and the like to the first contract. Gives the contracts that referred to this one."""
    held = attributes.load(db, first)
    for name, value in attributes.load(db, earlier).items():
        if not name.startswith("file:") and name not in held and value.refers_to != first:
            attributes.save(db, first, name, value)
    referring = attributes.referring_to(db, earlier)
    db.execute("UPDATE attributes SET refers_to = ?2 WHERE refers_to = ?1 AND identity_id != ?2", (earlier, first))
    if not contents.exists(db, earlier):
        history.HistoryComparison(db, first, db, earlier).copy_lines()
    if db.execute("SELECT 1 FROM files WHERE identity_id = ?", (earlier,)).fetchone() is None:
        contents.delete(db, earlier)  # or removing one part would leave its text in the whole
        db.execute("DELETE FROM identities WHERE id = ?", (earlier,))
    return referring
