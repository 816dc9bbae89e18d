"""The one rule for what people entered when a file's bytes change. docs/library.md states it."""

import os.path
from collections.abc import Iterable
from enum import Enum, auto

from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.records import Alert, AlertKind
from lexdesk.store import (
    alerts,
    attributes,
    contents,
    derived,
    disputes,
    entries,
    history,
    identities,
    reanchoring,
    regrouping,
)
from lexdesk.store.encoding import decode_path
from lexdesk.store.history import ChangedPart, Lead
from lexdesk.store.sql import among

_CARRIED = "This file's text has changed. What was entered for its earlier text was carried over."
_ON_HOLD = "Its decision and its links do not count until you say that it is the same contract."
_LEFT = "This file's text has changed. What was entered stays with its earlier text, which is under another name."
_FILE = ("file:text", "The file")
_DEAL = ("parties", "agreement_date", "effective_date", "expiration_date")
_NEARLY_ALL = 0.9


class Likeness(Enum):
    SAME_WORDS = auto()
    SAME_DEAL = auto()  # the same parties and dates, in nearly the same words
    UNKNOWN = auto()


def assign(db: Database, contract_id: int, identity: int) -> set[int]:
    """The file now has this identity. Gives the other contracts that may read differently."""
    earlier = db.execute("SELECT identity_id FROM files WHERE id = ?", (contract_id,)).fetchone()[0]
    if earlier == identity:
        return set()
    former_file = db.execute("SELECT former_file FROM identities WHERE id = ?", (identity,)).fetchone()[0]
    db.execute("UPDATE files SET identity_id = ? WHERE id = ?", (identity, contract_id))
    changed: set[int] = set()
    if former_file is not None:
        db.execute("UPDATE identities SET former_file = NULL WHERE id = ?", (identity,))
    if former_file not in (None, contract_id):  # it had only been renamed
        heirs = alerts.heirs(db, identity)
        for heir in heirs:
            _withdraw(db, identity, heir)
        changed.update(identities.holders(db, [*heirs, *attributes.referring_to(db, identity)]))
    if earlier is not None:
        if (remaining := identities.first_holder(db, earlier)) is None:
            db.execute("UPDATE identities SET former_file = ? WHERE id = ?", (contract_id, earlier))
        else:
            changed.add(remaining)
        db.execute("INSERT OR IGNORE INTO successions VALUES (?, ?)", (earlier, identity))
    return changed


def settle(db: Database) -> set[int]:
    """Carries entries over to the files that have changed. Gives the contracts that may read differently.

    It waits for the end of an import, as any file in it may turn out to be an earlier version under a new name.
    """
    changed, waiting = regrouping.settle(db)
    for earlier, later in db.execute("SELECT earlier_id, later_id FROM successions ORDER BY rowid").fetchall():
        if (earlier, later) in waiting:
            continue
        referring = attributes.referring_to(db, earlier)
        is_elsewhere = _is_on_disk(db, earlier)
        if not is_elsewhere:
            _inherit_origin(db, earlier, later)
        if history.has_any(db, earlier) or referring:
            _succeed(db, earlier, later, is_elsewhere)
            changed += [later, *referring]
    db.execute("DELETE FROM successions")
    db.conn.executemany("INSERT INTO successions VALUES (?, ?)", waiting)
    return set(identities.holders(db, changed))


def pass_on(db: Database, earlier_versions: Iterable[int]) -> set[int]:
    """Passes new entries on superseded versions on to each file's current version."""
    db.execute(
        "INSERT OR IGNORE INTO successions SELECT i.id, identity_id FROM identities i"
        f" JOIN files f ON f.id = former_file WHERE {among('i.id', earlier_versions)}"
    )
    return settle(db) if unsettled(db) else set()


def unsettled(db: Database) -> bool:
    return db.execute("SELECT 1 FROM successions").fetchone() is not None


def answer(db: Database, ids: Iterable[int], is_same_contract: bool) -> list[int]:
    """A person says whether these changed files are the contracts that they were."""
    changed = []
    for later in {identities.of_contract(db, one) for one in ids}:
        carried = alerts.earlier_versions(db, later, AlertKind.CARRIED)
        left = alerts.earlier_versions(db, later, AlertKind.LEFT_BEHIND)
        if not (left or alerts.has(db, later, AlertKind.CARRIED)):
            continue
        changed += [later, *(one for earlier in carried for one in attributes.referring_to(db, earlier))]
        if is_same_contract:
            for earlier in left:
                _carry(db, earlier, later, Likeness.SAME_DEAL)
            for earlier in carried:
                _redirect(db, earlier, later)
            db.execute(
                "UPDATE attributes SET lapsed = 0 WHERE identity_id = ?1 AND name NOT IN"
                " (SELECT subject FROM alerts WHERE identity_id = ?1 AND settled_in IS NULL)",
                (later,),
            )
        else:
            for earlier in carried:
                _withdraw(db, earlier, later)
        for kind in (AlertKind.CARRIED, AlertKind.LEFT_BEHIND):
            alerts.clear(db, [later], kind)
    return identities.holders(db, changed)


def forget_unused(db: Database, removed: Iterable[int] | None = None) -> bool:
    """Erases what no file has, except earlier versions that were reviewed, for the day that they turn up again.

    Those go too when their file is `removed`. Tells whether any text was erased.
    """
    is_reviewed = (
        "EXISTS (SELECT 1 FROM changes WHERE identity_id = i.id)"
        " OR EXISTS (SELECT 1 FROM attributes WHERE refers_to = i.id)"
        " OR EXISTS (SELECT 1 FROM alerts WHERE earlier_id = i.id)"
    )
    is_kept = is_reviewed if removed is None else f"former_file IS NOT NULL AND NOT {among('former_file', removed)}"
    unused = db.execute(
        "SELECT id FROM identities i WHERE NOT EXISTS (SELECT 1 FROM files WHERE identity_id = i.id)"
        f" AND NOT EXISTS (SELECT 1 FROM successions WHERE i.id IN (earlier_id, later_id)) AND NOT ({is_kept})"
    ).fetchall()
    had_text = False
    for (identity,) in unused:
        had_text |= contents.exists(db, identity)
        contents.delete(db, identity)
        db.execute("DELETE FROM identities WHERE id = ?", (identity,))
    return had_text


def _succeed(db: Database, earlier: int, later: int, is_elsewhere: bool) -> None:
    likeness = _likeness(db, earlier, later)
    if is_elsewhere and likeness is not Likeness.SAME_WORDS:
        if not history.has_any(db, later):
            alerts.add(db, later, Alert(AlertKind.LEFT_BEHIND, _LEFT), earlier)
        return
    is_news = _carry(db, earlier, later, likeness) or attributes.referring_to(db, earlier)
    if likeness is not Likeness.UNKNOWN:
        _redirect(db, earlier, later)
    if is_news and likeness is not Likeness.SAME_WORDS:
        has_lapsed = any(value.lapsed for value in attributes.load(db, later).values())
        is_on_hold = has_lapsed or bool(attributes.referring_to(db, earlier))
        text = f"{_CARRIED} {_ON_HOLD}" if is_on_hold else _CARRIED
        alerts.add(db, later, Alert(AlertKind.CARRIED, text, is_on_hold), earlier)
        history.remark(db, later, _FILE[0], _CARRIED, label=_FILE[1], carried_from=earlier)


def _carry(db: Database, earlier: int, later: int, likeness: Likeness) -> bool:
    """Tells whether the earlier version had anything that the later one lacked."""
    histories = history.HistoryComparison(db, later, db, earlier)
    alerts.hand_on(db, earlier, later)
    if not histories.copy_lines(carried_from=earlier):
        return False
    history.forbid_undoing(db, earlier)
    history.forbid_undoing(db, later)
    if contents.exists(db, earlier) and contents.exists(db, later):
        old, new = contents.model_analysis(db, earlier), contents.model_analysis(db, later)
        reanchoring.to_new_version(
            db, earlier, old, later, new, histories, is_same_text=likeness is Likeness.SAME_WORDS
        )
    theirs, ours = attributes.load(db, earlier), attributes.load(db, later)
    for name in theirs.keys() | ours.keys():
        lead = histories.lead(name, ChangedPart.ATTRIBUTE)
        if lead is Lead.THEIRS or (lead is Lead.NEITHER and name not in ours):
            value = theirs.get(name)
            lapses = value is not None and value.rests_on_wording and likeness is Likeness.UNKNOWN
            attributes.save(db, later, name, replace(value, lapsed=True) if value and lapses else value)
    return True


def _withdraw(db: Database, earlier: int, later: int) -> None:
    """Removes carried-over entries, as the contracts differ. Later edits stay, and with them the alert."""
    parts = history.only_carried(db, later, earlier)
    for (field_id, part), is_untouched in parts.items():
        if is_untouched and part is ChangedPart.ATTRIBUTE:
            attributes.save(db, later, field_id, None)
        elif is_untouched and (entry := entries.load(db, later, field_id).get(field_id)):
            kept = replace(entry, note="") if part is ChangedPart.NOTE else entries.Entry(note=entry.note)
            entries.save(db, later, field_id, replace(kept, changed_at=entry.changed_at))
        if is_untouched and part is not ChangedPart.NOTE:
            disputes.record(db, later, field_id, "", [])
    if contents.exists(db, later):
        derived.refresh(db, later)
    history.forget_carried(db, later, earlier)
    db.execute(
        "UPDATE attributes SET refers_to = ?1, redirected_from = NULL WHERE refers_to = ?2 AND redirected_from = ?1",
        (earlier, later),
    )
    history.forbid_undoing(db, later)
    db.execute("UPDATE identities SET origin = NULL WHERE id = ?", (later,))
    if all(parts.values()):
        alerts.clear(db, [later], AlertKind.CARRIED, earlier)


def _redirect(db: Database, earlier: int, later: int) -> None:
    """Points links to a superseded version at its successor."""
    if not _is_on_disk(db, earlier):
        db.execute(
            "UPDATE attributes SET refers_to = ?2, redirected_from = ?1 WHERE refers_to = ?1 AND identity_id != ?2",
            (earlier, later),
        )


def _inherit_origin(db: Database, earlier: int, later: int) -> None:
    """Keeps the calendar event's id across versions. Content that was in the library first keeps its own."""
    db.execute(
        "UPDATE identities SET origin = (SELECT coalesce(origin, digest) FROM identities WHERE id = ?1)"
        " WHERE id = ?2 AND origin IS NULL AND id > ?1",
        (earlier, later),
    )


def _likeness(db: Database, earlier: int, later: int) -> Likeness:
    if db.execute("SELECT digest IS NULL FROM identities WHERE id = ?", (earlier,)).fetchone()[0]:
        return Likeness.SAME_WORDS  # its bytes are seen for the first time
    is_whole = db.execute(
        "SELECT 1 FROM contents WHERE id = ? AND NOT unread_pages AND message = ''", (later,)
    ).fetchone()
    if not (is_whole and contents.exists(db, earlier)):
        return Likeness.UNKNOWN
    old, new = contents.text(db, earlier), contents.text(db, later)
    if reanchoring.solid(old) == reanchoring.solid(new):
        return Likeness.SAME_WORDS
    answers = [contents.model_answers(db, one) for one in (earlier, later)]
    before, after = ([answered[one].values if one in answered else () for one in _DEAL] for answered in answers)
    is_same_deal = before == after and before[0] and any(before[1:]) and reanchoring.overlap(old, new) >= _NEARLY_ALL
    return Likeness.SAME_DEAL if is_same_deal else Likeness.UNKNOWN


def _is_on_disk(db: Database, identity: int) -> bool:
    rows = db.execute(
        "SELECT path FROM files f JOIN identities i ON i.id = identity_id WHERE i.id = ? AND f.digest = i.digest",
        (identity,),
    ).fetchall()
    return any(os.path.lexists(decode_path(path)) for (path,) in rows)
