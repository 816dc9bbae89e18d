"""Finds the few sentences worth reading for a field, and weighs their wording."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lexdesk.answers.sentences import Sentence
from lexdesk.answers.values.findings import NEAR_MISS, Finding, probability, to_answer
from lexdesk.answers.values.parts import Parts
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.answer import MAX_EVIDENCE, Answer

_LONGEST_LIST = 14  # items
_LEAD_IN_CHARACTERS = 300
_ENDS_AN_ITEM = re.compile(r"(?:[;,]|\b(?:or|and))$")


class Passage(NamedTuple):
    """A sentence in lower case. `lead_in` is the opening of the list in which it is an item."""

    row: int
    place: Range
    text: str
    lead_in: str
    headings: str

    @property
    def whole(self) -> str:
        return f"{self.lead_in} {self.text}" if self.lead_in else self.text


class Reading(NamedTuple):
    place: Range
    odds: float  # log odds that it answers the field
    finding: Finding = Finding()


class Cues:
    """Patterns, each with the log odds that it adds where it occurs."""

    def __init__(self, *cues: tuple[float, str]) -> None:
        self._cues = [(weight, re.compile(pattern)) for weight, pattern in cues]

    def __call__(self, text: str) -> float:
        return sum(weight for weight, pattern in self._cues if pattern.search(text))


class Contract:
    def __init__(self, wording: Wording, parts: Parts, sentences: Sequence[Sentence]) -> None:
        self.wording, self.parts, self.sentences = wording, parts, sentences
        self._last_rows = {sentence.section: row for row, sentence in enumerate(sentences)}
        self._passages: dict[int, Passage] = {}

    def passages_with(self, *words: str) -> list[Passage]:
        """Plain search is many times quicker than a pattern, so patterns only see what it finds."""
        rows = {self.wording.sentence_index(offset) for word in words for offset in self.offsets_of(word)}
        return [self.passage(row) for row in sorted(rows)]

    def offsets_of(self, word: str) -> Iterator[int]:
        offset = self.parts.start - 1
        while (offset := self.wording.lower.find(word, offset + 1)) >= 0:
            yield offset

    def passage(self, row: int) -> Passage:
        if row not in self._passages:
            place = self.wording.sentences[row]
            headings = self.wording.headings_at(place.start)
            self._passages[row] = Passage(row, place, self._text(row), self._lead_in(row), headings)
        return self._passages[row]

    def items_of(self, lead_in: Passage) -> list[Passage]:
        """The items of the list that a sentence opens, if it opens one."""
        if lead_in.text.endswith("."):
            return []
        opening = lead_in.text[-_LEAD_IN_CHARACTERS:]
        rows = range(lead_in.row + 1, min(lead_in.row + _LONGEST_LIST, len(self.sentences)))
        return [item for item in map(self.passage, rows) if item.lead_in == opening]

    def is_attached(self, place: Range) -> bool:
        return self.parts.attachment_at(place.start) is not None

    def answer(self, readings: Iterable[Reading], finding: Finding | None = None) -> Answer:
        """From the likeliest reading, with its own finding unless another is given."""
        ranked = by_odds(readings)[:MAX_EVIDENCE]
        if not ranked:
            return to_answer(self.wording, None, 0, ())
        chances = [(reading.place, round(probability(reading.odds), 4)) for reading in ranked]
        evidence = [self.wording.evidence(place, chance) for place, chance in chances if chance >= NEAR_MISS]
        return to_answer(self.wording, finding or ranked[0].finding, chances[0][1], evidence)

    def _text(self, row: int) -> str:
        start, end = self.wording.sentences[row]
        return self.wording.lower[start:end]

    def _lead_in(self, row: int) -> str:
        for earlier in range(row - 1, max(row - _LONGEST_LIST, -1), -1):
            text = self._text(earlier)
            if text.endswith(":"):
                return text[-_LEAD_IN_CHARACTERS:]
            if not _ENDS_AN_ITEM.search(text[-4:]):
                break
        section = self.wording.outline.sections[self.sentences[row].section]
        if section.parent in self._last_rows and not section.heading:
            text = self._text(self._last_rows[section.parent])
            if not text.endswith(".") and len(text) > len(self.wording.outline.sections[section.parent].heading) + 20:
                return text[-_LEAD_IN_CHARACTERS:]
        return ""


def by_odds(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda reading: (-reading.odds, reading.place))
