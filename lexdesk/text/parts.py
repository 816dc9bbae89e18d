"""Where the contract proper begins, and what is merely filed before or after it."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from lexdesk.core.document import Document
from lexdesk.core.outline import Outline, SectionKind
from lexdesk.text.sentences import Sentence

INSTRUMENT = (
    r"(?:agreements?|contract|amendment|addendum|(?:sub)?lease|(?:sub)?licen[cs]e|deed|memorandum|mou|nda|rider"
    r"|guarant(?:y|ee)|order form|(?:purchase|work|task|change|service|sales) order|statement of work|indenture"
    r"|undertaking)"
)
_SELF_REFERENCE = re.compile(rf"(?i)\bthis (?:\S+ ){{0,14}}?{INSTRUMENT}\b")
_COVER = re.compile(
    r"(?im)^(?:(?:an? |proposed |temp\w* )?(?:resolution|ordinance)(?: no\b| number| #| of the| ?\d|$)"
    r"|(?:[\w-]+ ){0,4}(?:agenda (?:item|request|memo\w*|report|summary)|staff report|routing (?:form|slip|sheet))"
    r"|(?:[\w-]+ ){0,3}(?:memo|memorandum|transmittal|cover (?:sheet|letter|memo))(?: ?#? ?[\d-]+)?$|be it resolved"
    r"|certificate of completion)|\b(?:enclosed|attached) (?:please find|is the|are two|for your)"
)
_HEAD = 1500  # characters
_ADDENDUM = re.compile(r"(?i)addend|amendment|rider|special (?:terms|conditions)|supplement|variation|side letter")
_PREVAILS = re.compile(
    r"(?i)notwithstanding|(?:is|are|be) (?:hereby )?(?:amended|deleted|replaced|modified|revised|superseded)|in lieu of"
    r"|instead of|supersedes?\b|(?:shall|will) (?:prevail|control|govern and control|take precedence)|prevails"
    r"|overrides"
)
_FOR_SOME_STATES = re.compile(
    r"(?i)franchise (?:act|law|disclosure|investment|relations)|state[- ]specific|multi-?state"
)


class Parts:
    """Positions are indexes of sentences. Those before `start` are a cover memo, a resolution or the like."""

    def __init__(
        self, document: Document, outline: Outline, sentences: Sequence[Sentence], introductions: Sequence[int]
    ) -> None:
        """`introductions` are the sentences that name a party."""
        self._sentences = sentences
        self.start = _start_after_cover(document, sentences, introductions)
        introductions = [row for row in introductions if row >= self.start]
        in_prose = (row for row in introductions if len(sentences[row].text) > 80 and row < introductions[0] + 150)
        self.opening = next(in_prose, introductions[0] if introductions else self.start)
        headings = (SectionKind.EXHIBIT, SectionKind.ATTACHED_AGREEMENT)
        firsts = {sentence.section: row for row, sentence in reversed(list(enumerate(sentences)))}
        rows = sorted(row for section, row in firsts.items() if outline.sections[section].kind in headings)
        rows = [row for row in rows if row > self.opening]
        self.attachments = list(map(range, rows, [*rows[1:], len(sentences)]))

    def attachment_at(self, row: int) -> range | None:
        after = bisect_right(self.attachments, row, key=lambda rows: rows.start)
        return self.attachments[after - 1] if after else None

    def prevails(self, row: int) -> bool:
        """Whether the sentence is in an addendum that says that it replaces the body's clauses."""
        attachment = self.attachment_at(row)
        if attachment is None:
            return False
        text = " ".join(self._sentences[member].text for member in attachment)
        return bool(_ADDENDUM.search(text, 0, 120) and _PREVAILS.search(text) and not _FOR_SOME_STATES.search(text))


def _start_after_cover(document: Document, sentences: Sequence[Sentence], introductions: Sequence[int]) -> int:
    """The top of the first page on which a contract introduces itself, if the file begins as something else."""
    if _COVER.search(document.text, 0, _HEAD):
        for row in introductions:
            if _SELF_REFERENCE.search(sentences[row].text, 0, 250):
                page = document.page_at(sentences[row].spans[0].start)
                return next(at for at, one in enumerate(sentences) if document.page_at(one.spans[0].start) >= page)
    return 0
