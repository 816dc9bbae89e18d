"""Each line of a document with the measurements that the cues are made from."""

from dataclasses import dataclass

import numpy as np

from lexdesk.core.document import Document, Style
from lexdesk.sections.numbering import Number, opening_number

EMPHASIS = Style.BOLD | Style.ITALIC | Style.UNDERLINE
_CELL_GAP = 2.5  # ems between two words that put them in different cells


@dataclass(slots=True)
class Row:
    index: int  # into Document.lines
    text: str
    number: Number | None
    page: int
    x0: float
    y0: float
    x1: float
    y1: float
    word_count: int
    first_word_width: float
    text_x: float  # where the words after an opening number begin
    cells: int  # runs of words with wide gaps between them, an opening number aside
    size: float
    font: int
    colour: int
    block: int
    opening_style: int  # of the first word after the number
    closing_style: int
    whole_style: int  # the emphasis that most of its words have
    raised_opening: bool  # begins with a superscript or subscript, as a footnote does
    broken: bool  # ends in mid-word

    @property
    def wording(self) -> str:
        """The text after the opening number."""
        return self.text[self.number.end :].lstrip() if self.number else self.text


def measure_rows(document: Document) -> list[Row]:
    words, lines, text = document.words, document.lines, document.text
    texts = [text[line.span.start : line.span.end] for line in lines]
    numbers = [opening_number(line) for line in texts]
    first = np.array([line.first_word for line in lines])
    last = np.array([line.end_word for line in lines]) - 1
    number_words = [line.count(" ", 0, n.end + 1) if n else 0 for line, n in zip(texts, numbers, strict=True)]
    opening = np.minimum(first + number_words, last)
    middle = (opening + last) // 2
    counts = last - first + 1

    wide = np.append(False, words["x0"][1:] - words["x1"][:-1] > _CELL_GAP * words["size"][1:])
    wide[first] = wide[opening] = False
    style = words["style"] & EMPHASIS.value
    whole = sum(
        flag.value * (np.add.reduceat(style & flag.value > 0, first, dtype=int) > 0.7 * (last - opening + 1))
        for flag in EMPHASIS
    )
    columns = (
        counts,
        words["x1"][first] - words["x0"][first],
        words["x0"][opening],
        np.add.reduceat(wide, first, dtype=int) + 1,
        np.maximum(words["size"][middle], 1),
        words["font"][middle],
        words["colour"][middle],
        words["block"][first],
        style[opening],
        style[last],
        np.asarray(whole),
        words["style"][first] & (Style.SUPERSCRIPT | Style.SUBSCRIPT).value > 0,
        np.append(words["end"][last[:-1]] == words["start"][first[1:]], False),
    )
    measures = zip(*(column.tolist() for column in columns), strict=True)
    return [
        Row(index, wording, number, *line.box, *measured)
        for index, (wording, number, line, measured) in enumerate(zip(texts, numbers, lines, measures, strict=True))
    ]
