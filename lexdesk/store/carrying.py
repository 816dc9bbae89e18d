"""Carrying what people entered over to a text that has changed."""

import re

import numpy as np
from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Status
from lexdesk.store import derived, entries
from lexdesk.store.encoding import as_spans
from lexdesk.store.entries import Entry, Passage

# What two readings of the same page may differ in.
_SPACING = r"\s\-\u00ad\u2010-\u2015"
_SOLID = re.compile(f"[^{_SPACING}]+")


class _Finder:
    """Finds words in a text again, however they are now spaced, hyphenated or broken into lines."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.solid = _solid(text)
        is_solid = np.zeros(len(text), bool)
        for run in _SOLID.finditer(text):
            is_solid[run.start() : run.end()] = True
        self._offsets = np.flatnonzero(is_solid)

    def find(self, words: str, near: int) -> tuple[int, int] | None:
        wanted = _solid(words)
        places = [
            (int(self._offsets[match.start()]), int(self._offsets[match.end() - 1]) + 1)
            for match in re.finditer(re.escape(wanted), self.solid)
            if wanted
        ]
        whole = [place for place in places if not any(map(self._is_mid_word, place))]
        return min(whole or places, key=lambda place: abs(place[0] - near), default=None)

    def _is_mid_word(self, offset: int) -> bool:
        return 0 < offset < len(self._text) and self._text[offset - 1 : offset + 1].isalnum()


def to_new_reading(db: Database, content_id: int, old_text: str, new_text: str) -> None:
    """The same file was read again. Verdicts were given on its pages, so they all stand."""
    stored = entries.load(db, content_id)
    if new_text != old_text:
        db.execute("UPDATE changes SET before = NULL WHERE content_id = ?", (content_id,))
        if stored:
            finder = _Finder(new_text)
            stored = {field_id: _anchored(entry, old_text, finder) for field_id, entry in stored.items()}
    for field_id, entry in stored.items():
        entries.save(db, content_id, field_id, entry)
    derived.refresh(db, content_id)


def to_new_version(db: Database, old_id: int, old: Analysis, new_id: int, new: Analysis) -> None:
    """The file's content changed. Notes carry over; a verdict lapses unless what it was given on is unchanged."""
    finder = _Finder(new.document.text)
    is_same_text = finder.solid == _solid(old.document.text) and not new.document.is_partly_read
    present = entries.load(db, new_id)
    db.execute(
        "INSERT INTO changes (step, content_id, field_id, changed_at, description)"
        " SELECT step, ?2, field_id, changed_at, description FROM changes WHERE content_id = ?1 AND changed_at NOT IN"
        " (SELECT changed_at FROM changes WHERE content_id = ?2) ORDER BY id",
        (old_id, new_id),
    )
    db.execute("UPDATE changes SET before = NULL WHERE content_id IN (?, ?)", (old_id, new_id))
    step = entries.next_step(db)
    for field_id, entry in entries.load(db, old_id).items():
        carried = _anchored(entry, old.document.text, finder)
        lapses = entry.stands and not is_same_text and not _still_holds(field_id, entry, old, carried, new)
        own = present.get(field_id)  # the file is back at a version that was reviewed before
        if own is not None and (own.changed_at >= entry.changed_at or (own.stands and (lapses or not entry.stands))):
            entries.save(db, new_id, field_id, replace(own, note=max(own, entry, key=lambda e: e.changed_at).note))
            continue
        entries.save(db, new_id, field_id, replace(carried, lapsed=entry.lapsed or lapses))
        if lapses:
            entries.log(db, step, new_id, field_id, "To be checked again: the file has changed", None)
    derived.refresh(db, new_id)


def _still_holds(field_id: str, entry: Entry, old: Analysis, carried: Entry, new: Analysis) -> bool:
    """The whole clause must be the same, as an exception may have been added, and so must a derived value."""
    if entry.status is not Status.FOUND or not entry.passages:
        return False
    before, after = old.answers.get(field_id), new.answers.get(field_id)
    if (before and before.values) != (after and after.values):
        return False
    return all(
        was.spans and now.spans and _clause(old, was) == _clause(new, now)
        for was, now in zip(entry.passages, carried.passages, strict=True)
    )


def _clause(analysis: Analysis, passage: Passage) -> str:
    return _solid(analysis.document.text_of(analysis.clause_around(as_spans(passage.spans))))


def _anchored(entry: Entry, old_text: str, finder: _Finder) -> Entry:
    return replace(entry, passages=tuple(_found_again(passage, old_text, finder) for passage in entry.passages))


def _found_again(passage: Passage, old_text: str, finder: _Finder) -> Passage:
    """As one run of words, or else piece by piece, as where a page's footer interrupts a sentence."""
    if whole := finder.find(passage.quotation, passage.spans[0][0] if passage.spans else 0):
        return Passage(passage.quotation, [whole])
    pieces: list[tuple[int, int]] = []
    for start, end in passage.spans:
        piece = finder.find(old_text[start:end], pieces[-1][1] if pieces else start)
        if piece is None or (pieces and piece[0] < pieces[-1][1]):
            return Passage(passage.quotation, [])
        pieces.append(piece)
    return Passage(passage.quotation, pieces)


def _solid(text: str) -> str:
    return "".join(_SOLID.findall(text))
