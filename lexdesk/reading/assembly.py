"""Pages of words put together as one Document."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain, compress
from typing import Any

import numpy as np

from lexdesk.core.document import WORD, Caution, Document, PageSource, Style, WordTable
from lexdesk.reading.cautions import NOT_ENGLISH
from lexdesk.reading.conservation import LOST_TEXT, has_left_out_words
from lexdesk.reading.hyphens import mend_broken_words
from lexdesk.reading.language import is_foreign
from lexdesk.reading.lexicon import is_known
from lexdesk.reading.line_numbers import without_line_numbers
from lexdesk.reading.page_text import PageText, Run, Word
from lexdesk.reading.signing_marks import marks_of
from lexdesk.reading.tables import TableReader
from lexdesk.reading.turned_text import with_turned
from lexdesk.reading.typed_rules import without_typed_rules


def assemble(pages: list[PageText], *, typeset: bool = False, has_own_lines: bool = True) -> Document:
    """Pages that were typeset here are painted in reading order; for all others it is worked out."""
    page_runs = [page.runs for page in pages]
    tables, ordered, incomplete = TableReader(), [], []
    for page, runs in zip(pages, without_line_numbers(page_runs) if has_own_lines else page_runs, strict=True):
        ordered.append(tables.lines(runs, page.rules, as_painted=typeset and page.page.source is PageSource.TEXT))
        if has_left_out_words(runs, ordered[-1]):
            incomplete.append(page.page.number)
    ordered = [with_turned(without_typed_rules(level), page.turned) for page, level in zip(pages, ordered, strict=True)]
    lines = [line for page_lines in ordered for line in page_lines]
    numbers = [page.page.number for page, page_lines in zip(pages, ordered, strict=True) for _ in page_lines]
    run_on = mend_broken_words(lines, numbers)
    text = "".join(
        " ".join([word.text for word in line]) + ("" if index in run_on else "\n") for index, line in enumerate(lines)
    )[:-1]
    words = _word_table(lines, numbers, run_on)
    _trust_repeated_names(text, words)
    cautions = _merged_cautions(pages) + (NOT_ENGLISH,) * is_foreign(text)
    cautions += (replace(LOST_TEXT, pages=tuple(incomplete)),) * bool(incomplete)
    marks = tuple(mark for page in pages for mark in marks_of(page))
    return Document(text, words, tuple(page.page for page in pages), cautions, tables.cells(lines, words), marks)


def _word_table(lines: list[Run], pages: list[int], run_on: set[int]) -> WordTable:
    counts = np.array([len(line) for line in lines], int)
    table = np.zeros(counts.sum(), WORD)
    if not lines:
        return table
    values: list[Any] = list(chain.from_iterable(chain.from_iterable(lines)))  # far quicker than zip(*words)
    texts, *columns, fonts, colours, blocks = (values[at :: len(Word._fields)] for at in range(len(Word._fields)))
    for name, column in zip(("x0", "y0", "x1", "y1", "size", "style", "colour"), (*columns, colours), strict=True):
        table[name] = np.fromiter(column, WORD[name], len(table))
    lengths = np.fromiter(map(len, texts), int)
    separators = np.ones_like(lengths)
    separators[counts.cumsum()[list(run_on)] - 1] = 0
    table["end"] = (lengths + separators).cumsum() - separators
    table["start"] = table["end"] - lengths
    table["line"] = np.arange(len(lines)).repeat(counts)
    table["page"] = np.repeat(pages, counts)
    font_numbers = {font: min(number, 255) for number, font in enumerate(dict.fromkeys(fonts))}
    table["font"] = np.frombuffer(bytes(map(font_numbers.__getitem__, fonts)), np.uint8)
    keys = (table["page"].astype(np.int64) << 32) + np.fromiter(blocks, np.int64, len(table))
    table["block"] = np.unique(keys[np.diff(keys, prepend=-1) != 0]).searchsorted(keys)
    return table


def _trust_repeated_names(text: str, words: WordTable) -> None:
    """Clears the doubt on a name that OCR read confidently elsewhere. This does not hold for common words."""
    doubtful = words["style"] & Style.DOUBTFUL.value > 0
    if doubtful.any():
        bare = [text[start:end].strip('“”"(),.;:').lower() for start, end in words[["start", "end"]].tolist()]
        names = {word for word in set(compress(bare, ~doubtful)) if len(word) > 3 and word[0].isalpha()}
        words["style"][doubtful & [word in names and not is_known(word) for word in bare]] ^= Style.DOUBTFUL.value


def _merged_cautions(pages: list[PageText]) -> tuple[Caution, ...]:
    numbers: dict[Caution, dict[int, None]] = defaultdict(dict)
    for page in pages:
        for caution in page.cautions:
            numbers[replace(caution, pages=())][page.page.number] = None
    return tuple(replace(caution, pages=tuple(found)) for caution, found in numbers.items())
