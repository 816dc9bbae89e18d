"""Pages of words put together as one Document."""

import numpy as np

from lexdesk.core.document import WORD, Box, Document, Line, Span
from lexdesk.reading.lines import reading_order
from lexdesk.reading.page_text import PageText


def assemble(pages: list[PageText]) -> Document:
    rows, lines, texts, fonts, blocks = [], [], [], {}, {}
    offset = 0
    for page in pages:
        number = page.page.number
        for line in reading_order(page.runs):
            start, first = offset, len(rows)
            for text, x0, y0, x1, y1, size, style, font, colour, block in line:
                end = offset + len(text)
                rows.append(
                    (
                        offset,
                        end,
                        len(lines),
                        blocks.setdefault((number, block), len(blocks)),
                        number,
                        x0,
                        y0,
                        x1,
                        y1,
                        size,
                        style,
                        min(fonts.setdefault(font, len(fonts)), 255),
                        colour,
                    )
                )
                offset = end + 1
            words, lefts, tops, rights, bottoms, *_ = zip(*line)
            texts.append(" ".join(words))
            lines.append(
                Line(
                    Span(start, offset - 1),
                    Box(number, min(lefts), min(tops), max(rights), max(bottoms)),
                    first,
                    len(rows),
                )
            )
    cautions = tuple(c for page in pages for c in page.cautions)
    return Document("\n".join(texts), np.array(rows, WORD), tuple(lines), tuple(p.page for p in pages), cautions)
