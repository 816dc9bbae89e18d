import numpy as np
import pytest

from lexdesk.core.document import Page, Style
from lexdesk.reading.assembly import assemble
from lexdesk.reading.ocr.corrections import mend_line
from lexdesk.reading.ocr.ctc_decoder import best_spelling
from lexdesk.reading.ocr.words import ScanWord
from lexdesk.reading.page_text import PageText, Word
from tests.support.pages import words_styled

ALPHABET = [*" 038AcdeinorstxyT", ""]


def chances_for(*steps):
    """A step is a sure character, or the chances of several. A gap follows each."""
    chances = np.zeros((2 * len(steps), len(ALPHABET)), np.float32)
    chances[1::2, -1] = 1
    for index, step in enumerate(steps):
        for character, chance in ({step: 1} if isinstance(step, str) else step).items():
            chances[2 * index, ALPHABET.index(character)] = chance
    return chances


@pytest.mark.parametrize(
    ("steps", "spelling", "is_sure"),
    [
        ([*"notic", {"c": 0.9, "e": 0.1}], "notice", True),
        ([*"to", {"": 0.8, " ": 0.2}, *"end"], "to end", True),
        ([*"Ax", {"s": 0.99, "": 0.01}, *"is"], "Axsis", True),
        ([{"8": 0.6, "3": 0.4}, "0"], "80", False),
    ],
)
def test_known_words_are_preferred_but_names_and_numbers_are_not_guessed(steps, spelling, is_sure):
    text, chance = best_spelling(chances_for(*steps), ALPHABET)
    assert (text, chance > 0.9) == (spelling, is_sure)


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("ARTICLE Il", "ARTICLE II"),
        ("{a) one (l) year", "(a) one (1) year"),
        ("(ili) $1,OOO due", "(iii) $1,000 due"),
        ("2,1 Term", "2.1 Term"),
        ("on Jung 11,2018", "on June 11, 2018"),
        ("terrnination ofthe Scrvices", "termination of the Services"),
        ("DISTRISUTION by aubsidiaries", "DISTRIBUTION by subsidiaries"),
        ("the-term of a to-do list", "the term of a to-do list"),
        ("Vyera is inconclusive", "Vyera is inconclusive"),
        ("under § 12 of Mary 3,", "under § 12 of Mary 3,"),
    ],
)
def test_slips_are_mended_only_where_one_reading_fits(read, meant):
    line = [ScanWord(text, 0, 0, confidence=80) for text in read.split()]
    mend_line(line)
    assert " ".join(word.text for word in line) == meant


def test_a_name_that_was_read_surely_elsewhere_is_not_doubtful():
    runs = [
        [Word(text, 60 * at, y, 60 * at + 50, y + 10, 10, style) for at, text in enumerate(texts.split())]
        for texts, y, style in (("Vyera, March 2025", 0, 0), ("VYERA March 2025 Quill", 20, Style.DOUBTFUL))
    ]
    document = assemble([PageText(Page(1, 612, 792), runs)])
    assert words_styled(document, Style.DOUBTFUL) == ["March", "2025", "Quill"]
