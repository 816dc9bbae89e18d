"""One page's words, from a text layer or from OCR, before they are put in reading order."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lexdesk.core.document import Caution, Page

# A word's box reaches this far above and below its baseline, in units of its size.
ASCENT, DESCENT = 0.9, 0.22


class Word(NamedTuple):
    """Boxes are in points on the page as displayed, and as tall as the type, whatever the word's letters."""

    text: str
    x0: float
    y0: float
    x1: float
    y1: float
    size: float
    style: int = 0  # Style flags
    font: str = ""
    colour: int = 0
    block: int = 0  # words of this page that were set as one group

    @property
    def baseline(self) -> float:
        return self.y1 - DESCENT * self.size


class Area(NamedTuple):
    """Points on the page as displayed."""

    x0: float
    y0: float
    x1: float
    y1: float


# Words on one baseline, left to right, never empty: a whole line, or a piece of one such as a table cell.
Run = list[Word]


@dataclass(frozen=True, slots=True)
class PageText:
    """Runs come in any order: assembly joins them into lines, orders columns and mends hyphenated words.

    Cautions of one kind and message are merged over the pages, so a message names no page.
    """

    page: Page
    runs: list[Run] = field(default_factory=list)
    cautions: tuple[Caution, ...] = ()
    garbled: bool = False  # the text layer does not say what the page shows: only OCR can read it
    typed: list[Run] = field(default_factory=list)  # form values and typed annotations; these are in `runs` too
    turned: list[Run] = field(default_factory=list)  # whole lines that are not level, in order; not in `runs`
    rules: list[Area] = field(default_factory=list)  # level and upright: borders, underlines and lines to write on
    ink: list[Area] = field(default_factory=list)  # looked for only where the page may be signed
    signature_fields: list[tuple[Area, bool]] = field(default_factory=list)  # and whether each is signed
    has_drawn_letters: bool = False  # type that was turned to outlines, which only OCR can read
