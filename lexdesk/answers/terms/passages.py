"""Finds the few sentences worth reading for a field, and weighs their wording."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lexdesk.answers.flags import status_of
from lexdesk.answers.values.findings import NEAR_MISS, Finding, log_odds, probability, to_answer
from lexdesk.answers.values.lengths import Length
from lexdesk.answers.values.parts import Parts
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.answer import MAX_EVIDENCE, Answer, Status
from lexdesk.core.durations import BUSINESS_DAYS
from lexdesk.text.sentences import Sentence

_LONGEST_LIST = 14  # items
_LEAD_IN_CHARACTERS = 300
_LONGEST_HEADING = 90  # characters
_ITEM_ENDINGS = (";", ",", " or", " and")


class Passage(NamedTuple):
    """A sentence in lower case. If it is an item of a list, `opener` is the row of the sentence that leads in."""

    row: int
    place: Range
    text: str
    headings: str
    opener: int | None
    lead_in: str

    @property
    def whole(self) -> str:
        return f"{self.lead_in} {self.text}" if self.lead_in else self.text


class Reading(NamedTuple):
    place: Range
    odds: float  # log odds that it answers the field
    finding: Finding = Finding()


class Cues:
    """Patterns under the log odds that each adds where it occurs."""

    def __init__(self, weights: dict[str, float]) -> None:
        self._cues = [(re.compile(pattern), weight) for pattern, weight in weights.items()]

    def __call__(self, text: str) -> float:
        return sum(weight for pattern, weight in self._cues if pattern.search(text))


class Contract:
    def __init__(self, wording: Wording, parts: Parts, sentences: Sequence[Sentence]) -> None:
        self.wording, self.parts, self.sentences = wording, parts, sentences
        self._last_rows = {sentence.section: row for row, sentence in enumerate(sentences)}
        self._passages: dict[int, Passage] = {}

    def passages_with(self, words: str) -> list[Passage]:
        """Those with any of the words between the bars. Plain search is many times quicker than a pattern."""
        rows = {self.wording.sentence_index(offset) for word in words.split("|") for offset in self._offsets_of(word)}
        return [self.passage(row) for row in sorted(rows)]

    def passage(self, row: int) -> Passage:
        if row not in self._passages:
            place, opener = self.wording.sentences[row], self._opener(row)
            lead_in = "" if opener is None else self._text(opener)[-_LEAD_IN_CHARACTERS:]
            headings = self.wording.headings_at(place.start)
            self._passages[row] = Passage(row, place, self._text(row), headings, opener, lead_in)
        return self._passages[row]

    def after(self, passage: Passage, count: int) -> Iterator[Passage]:
        return map(self.passage, range(passage.row + 1, min(passage.row + 1 + count, len(self.sentences))))

    def items_of(self, opener: Passage) -> list[Passage]:
        """The items of the list that a sentence leads into, if there is one."""
        if opener.text.endswith("."):
            return []
        return [item for item in self.after(opener, _LONGEST_LIST) if item.opener == opener.row]

    def share_a_paragraph(self, one: Passage, other: Passage) -> bool:
        return self.sentences[one.row].section == self.sentences[other.row].section

    def is_attached(self, place: Range) -> bool:
        return self.parts.attachment_at(place.start) is not None

    def modelled(self, field_id: str, passage: Passage) -> float:
        """The log odds that the models give a sentence for one of CUAD's fields."""
        return log_odds(float(self.wording.scores[field_id][passage.row]))

    def answer(self, readings: Iterable[Reading], finding: Finding | None = None) -> Answer:
        """From the likeliest reading, with its own finding unless another is given."""
        ranked = by_odds(readings)[:MAX_EVIDENCE]
        if not ranked:
            return to_answer(self.wording, None, 0, ())
        chances = [(reading.place, round(probability(reading.odds), 4)) for reading in ranked]
        evidence = [self.wording.evidence(place, chance) for place, chance in chances if chance >= NEAR_MISS]
        answer = to_answer(self.wording, finding or ranked[0].finding, chances[0][1], evidence)
        if answer.status is Status.FOUND:  # unless the clause as a whole was hard to read
            return replace(answer, status=status_of(answer.score, self.wording.document, answer.evidence[0]))
        return answer

    def _offsets_of(self, word: str) -> Iterator[int]:
        offset = self.parts.start - 1
        while (offset := self.wording.lower.find(word, offset + 1)) >= 0:
            yield offset

    def _text(self, row: int) -> str:
        start, end = self.wording.sentences[row]
        return self.wording.lower[start:end]

    def _opener(self, row: int) -> int | None:
        for earlier in range(row - 1, max(row - _LONGEST_LIST, -1), -1):
            text = self._text(earlier)
            if text.endswith(":"):
                return earlier
            if not text.endswith(_ITEM_ENDINGS):
                if earlier == row - 1 and text[-1:].isalpha() and len(text) > _LONGEST_HEADING:
                    return earlier  # a sentence that the layout broke in two
                break
        sections = self.wording.outline.sections
        section = sections[self.sentences[row].section]
        if section.heading or section.parent is None or (last := self._last_rows.get(section.parent)) is None:
            return None
        text = self._text(last)
        is_unfinished = not text.endswith(".") and len(text) > len(sections[section.parent].heading) + 20
        return last if is_unfinished and last < row else None


def by_odds(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda reading: (-reading.odds, reading.place))


def counted_finding(length: Length) -> Finding:
    """A period, with the kind of day that it counts."""
    return length.finding.noting(counted_in=BUSINESS_DAYS if length.mention.in_business_days else "")
