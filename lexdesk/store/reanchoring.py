"""Carrying what people entered over to a text that has changed."""

import re
from collections import Counter

import numpy as np
from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer, Status
from lexdesk.store import derived, entries, history
from lexdesk.store.encoding import as_spans
from lexdesk.store.entries import Entry, StoredPassage
from lexdesk.store.history import ChangedPart, HistoryComparison, Lead

# What two readings of the same page may differ in.
_SPACING = r"\s\-\u00ad\u2010-\u2015"
_SOLID = re.compile(f"[^{_SPACING}]+")
_WORD = re.compile(r"\w+")


class _Finder:
    """Finds words in a text again, however they are now spaced, hyphenated or broken into lines."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.solid = solid(text)
        is_solid = np.zeros(len(text), bool)
        for run in _SOLID.finditer(text):
            is_solid[run.start() : run.end()] = True
        self._offsets = np.flatnonzero(is_solid)

    def find(self, words: str, near: int) -> tuple[int, int] | None:
        wanted = solid(words)
        places = [
            (int(self._offsets[match.start()]), int(self._offsets[match.end() - 1]) + 1)
            for match in re.finditer(re.escape(wanted), self.solid)
            if wanted
        ]
        whole = [place for place in places if not any(map(self._is_mid_word, place))]
        return min(whole or places, key=lambda place: abs(place[0] - near), default=None)

    def _is_mid_word(self, offset: int) -> bool:
        return 0 < offset < len(self._text) and self._text[offset - 1 : offset + 1].isalnum()


def to_new_reading(db: Database, content_id: int, old_text: str, new_text: str, answers: dict[str, Answer]) -> None:
    """The same file was read again. Verdicts stand, except an absence where the clause is in text that was missed."""
    stored = entries.load(db, content_id)
    if new_text != old_text:
        history.forbid_undoing(db, content_id)
        if stored:
            finder = _Finder(new_text)
            stored = {field_id: _anchored(entry, old_text, finder) for field_id, entry in stored.items()}
    for field_id, entry in stored.items():
        is_absent = entry.stands and entry.status is Status.NOT_FOUND
        lapses = is_absent and _was_missed(answers.get(field_id), old_text, new_text)
        entries.save(db, content_id, field_id, replace(entry, lapsed=entry.lapsed or lapses))
        if lapses:
            history.remark(db, content_id, field_id, "To be checked again: it may be in text that was missed before")
    derived.refresh(db, content_id)


def anchored_in(entry: Entry, old_text: str, new_text: str) -> Entry:
    return _anchored(entry, old_text, _Finder(new_text))


def placed_in(entry: Entry, text: str) -> Entry:
    """Finds the passages of an entry from another library, whose spans may be of another reading of the file."""

    def placed(passage: StoredPassage) -> StoredPassage:
        if solid("".join(text[start:end] for start, end in passage.spans)) == solid(passage.quotation):
            return passage
        return _found_again(StoredPassage(passage.quotation, []), "", _Finder(text))

    return replace(entry, passages=tuple(map(placed, entry.passages)))


def words_gained(old_text: str, new_text: str) -> int:
    """How many words the new text adds. Words that were only joined, split or moved don't count."""
    old, new = (_WORD.findall(text) for text in (old_text, new_text))
    is_longer = sum(map(len, new)) - sum(map(len, old)) >= len("not")
    return (Counter(new) - Counter(old)).total() if is_longer else 0


def overlap(one: str, other: str) -> float:
    """The share of the longer text's words that both have."""
    ours, theirs = (Counter(_WORD.findall(text)) for text in (one, other))
    return (ours & theirs).total() / max(ours.total(), theirs.total(), 1)


def to_new_version(
    db: Database,
    old_id: int,
    old: Analysis,
    new_id: int,
    new: Analysis,
    histories: HistoryComparison,
    *,
    is_same_text: bool,
) -> None:
    """The file's content changed. Notes carry over; a verdict lapses unless what it was given on is unchanged."""
    finder = _Finder(new.document.text)
    earlier, present = entries.load(db, old_id), entries.load(db, new_id)
    for field_id in earlier | present:
        entry, own = earlier.get(field_id, Entry()), present.get(field_id, Entry())
        carried = _anchored(entry, old.document.text, finder)
        lapses = entry.stands and not is_same_text and not _still_holds(field_id, entry, old, carried, new)
        carried = replace(carried, lapsed=entry.lapsed or lapses)
        lead = histories.lead(field_id, ChangedPart.VERDICT)
        if lead is Lead.OURS or (own.stands and (carried.lapsed or lead is Lead.NEITHER)):
            carried = own
        elif lapses:
            history.remark(db, new_id, field_id, "To be checked again: the file has changed", carried_from=old_id)
        note = entries.later_note(own, entry, histories.lead(field_id, ChangedPart.NOTE))
        entries.save(db, new_id, field_id, replace(carried, note=note, changed_at=carried.changed_at or history.now()))
    derived.refresh(db, new_id)


def _was_missed(answer: Answer | None, old_text: str, new_text: str) -> bool:
    if answer is None or not answer.status.is_present or not answer.evidence or new_text == old_text:
        return False
    known = solid(old_text)
    return any(solid(new_text[start:end]) not in known for start, end in answer.evidence[0].spans)


def _still_holds(field_id: str, entry: Entry, old: Analysis, carried: Entry, new: Analysis) -> bool:
    """Whether the whole clause and any derived value are unchanged. An exception may have been added."""
    if entry.status is not Status.FOUND or not entry.passages:
        return False
    before, after = old.answers.get(field_id), new.answers.get(field_id)
    if (before and before.values) != (after and after.values):
        return False
    return all(
        was.spans and now.spans and _clause(old, was) == _clause(new, now)
        for was, now in zip(entry.passages, carried.passages, strict=True)
    )


def _clause(analysis: Analysis, passage: StoredPassage) -> str:
    return solid(analysis.document.text_of(analysis.clause_around(as_spans(passage.spans))))


def _anchored(entry: Entry, old_text: str, finder: _Finder) -> Entry:
    return replace(entry, passages=tuple(_found_again(passage, old_text, finder) for passage in entry.passages))


def _found_again(passage: StoredPassage, old_text: str, finder: _Finder) -> StoredPassage:
    """Finds a passage as one run of words, or else piece by piece, as where a footer interrupts it."""
    if whole := finder.find(passage.quotation, passage.spans[0][0] if passage.spans else 0):
        return StoredPassage(passage.quotation, [whole])
    pieces: list[tuple[int, int]] = []
    for start, end in passage.spans:
        piece = finder.find(old_text[start:end], pieces[-1][1] if pieces else start)
        if piece is None or (pieces and piece[0] < pieces[-1][1]):
            return StoredPassage(passage.quotation, [])
        pieces.append(piece)
    return StoredPassage(passage.quotation, pieces)


def solid(text: str) -> str:
    return "".join(_SOLID.findall(text))
