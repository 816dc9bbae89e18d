"""What the network often gets wrong and the ink settles: a full stop or a comma, and how many strokes III has."""

import re

import numpy as np

from lexdesk.reading.ocr.bands import BAND_TALL, BASELINE
from lexdesk.reading.ocr.corrections import BEFORE_NUMERALS
from lexdesk.reading.ocr.ink import INK_BELOW, PALE_BELOW, Grey, Mask, row_runs
from lexdesk.reading.ocr.words import ScanLine

_STROKES = re.compile(r"I[IilnL]{0,2}(?=[.,:]?$)")
_ABOVE_SMALL_LETTERS = round(BASELINE - 0.84 * BAND_TALL)


def mend_from_ink(line: ScanLine, picture: Grey) -> None:
    """The words' places are those in `picture`, a band."""
    line[:] = [word for word in line if not _is_a_speck(word.text, picture[:, word.x0 : word.x1] < INK_BELOW)]
    for index, word in enumerate(line):
        own = picture[:, word.x0 : word.x1]
        following = line[index + 1].text if index + 1 < len(line) else ""
        if word.text.endswith(",") and not following[:1].islower() and _ends_on_the_line(own < PALE_BELOW):
            word.text = word.text.rstrip(".,") + "."
        if (found := _STROKES.match(word.text)) and (not index or line[index - 1].text.lower() in BEFORE_NUMERALS):
            count = len(row_runs(own[None, _ABOVE_SMALL_LETTERS] < INK_BELOW))
            if 1 < count < 4:
                word.text = "I" * count + word.text[found.end() :]


def _is_a_speck(text: str, ink: Mask) -> bool:
    """A dash is flat and an asterisk wide. The network makes both of a dot, or of the edge of shading."""
    if text not in ("-", "*"):
        return False
    width, height = ink.any(axis=0).sum(), ink.any(axis=1).sum()
    return bool(width < 6 and height >= 0.75 * width) if text == "-" else bool(width < 5)


def _ends_on_the_line(ink: Mask) -> bool:
    """A comma hangs below it."""
    rows = np.flatnonzero(ink[:, -5:].any(axis=1))
    return bool(rows.size and rows[-1] < BASELINE + 1 and rows[-1] - rows[0] < 6)
