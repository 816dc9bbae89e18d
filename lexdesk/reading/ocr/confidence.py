"""What on a scan is noise, what is doubtful, and what the reviewer is told about it."""

import re

from lexdesk.core.document import Caution, CautionKind, Style
from lexdesk.reading.lexicon import is_known
from lexdesk.reading.ocr.ink import INK_BELOW, PixelArea, row_runs
from lexdesk.reading.ocr.sheet import ScannedSheet
from lexdesk.reading.ocr.words import CLAUSE_NUMBER, ScanLine, ScanWord

POOR_OCR = Caution(CautionKind.POOR_OCR, "The scan is hard to read. Check answers against the page.")
HANDWRITTEN_DATE = Caution(CautionKind.HANDWRITING, "A date seems to be handwritten. Read it from the page.")

_DATE_CUE = re.compile(
    r"\b(day of|dated?:?|(19|20)\d\d|\d\d?[/.-]\d\d|jan|feb|march|april|june|july|aug|sept|oct|nov|dec)"
    r"(uary|ruary|ust|ember|ober)?\b",
    re.IGNORECASE,
)
_OMISSION = re.compile(r"\[\*+\][.,;]?|\*{3,}")
_LONG = re.compile(r"[^\W_]{4}|\d[\d.,/-]{2,}\d")
_CAPITALISED = re.compile(r"\W?(?:[A-Z][a-z][a-z-]|ID$)")
_SPECK_BEFORE = re.compile(r"""[.,‘'"](?=[A-Z][^‘’'"”]*$)""")  # no quotation mark, as none closes it
_EMPTY_BOX = re.compile(r"\[\W?[]1J|]|\(\W?\)")
_LONGEST_CELL = 5  # words
_POOR_SHARE = 0.12


def is_legible(word: ScanWord) -> bool:
    """A known word needs less confidence: the network often doubts a word that it has read correctly."""
    if word.confidence >= 80:
        return True
    parts = re.findall(r"[^\W_]+", word.text)
    return all(map(is_known, parts)) and word.confidence >= (0 if len(max(parts, key=len, default="")) > 3 else 40)


def legible_letters(lines: list[ScanLine]) -> int:
    """Short words don't count, as a page read upside down yields plenty."""
    return sum(len(word.text) for line in lines for word in line if _LONG.search(word.text) and is_legible(word))


def without_noise(lines: list[ScanLine], tall: float) -> list[ScanLine]:
    """Drops what was read out of specks, punch holes, table borders, logos and signatures."""
    trimmed = ([word for word in line if not _is_stray(word)] for line in lines)
    kept = [line for line in trimmed if line and (_is_a_cell(line, tall) or not _is_scrawl(line))]
    for line in kept:
        if len(line) <= _LONGEST_CELL and (speck := _SPECK_BEFORE.match(" ".join(word.text for word in line))):
            line[0].text = line[0].text[speck.end() :]
    return kept


def _is_a_cell(line: ScanLine, tall: float) -> bool:
    """A name or a heading alone, in the page's own type, that a speck or its shortness made the network doubt."""
    is_print = all(0.7 * tall < word.rise < 1.2 * tall and word.confidence > 20 for word in line)
    return is_print and _CAPITALISED.match(line[0].text) is not None


def _is_stray(word: ScanWord) -> bool:
    if any(map(str.isalnum, word.text)):
        return word.rise == 0 and word.confidence < 60
    if _EMPTY_BOX.fullmatch(word.text):
        return False
    return not word.text.strip("|_~=‘’'`¦!\\{}") or (word.confidence < 50 and not set(word.text) & set("*$%&§,"))


def _is_scrawl(line: ScanLine) -> bool:
    text = "".join(word.text for word in line)
    if _EMPTY_BOX.fullmatch(text):
        return False
    if CLAUSE_NUMBER.fullmatch(text) or _OMISSION.fullmatch(text):
        return max(word.confidence for word in line) < 60
    if sum(map(str.isalnum, text)) < 3:
        return min(word.confidence for word in line) < 85 or not any(map(str.isalnum, text))
    return not legible_letters([line]) and sum(map(str.isdigit, text)) < 3 and not all(map(is_legible, line))


def mark_doubts(sheet: ScannedSheet, lines: list[ScanLine], blanks: list[ScanWord]) -> tuple[Caution, ...]:
    words = [word for line in lines for word in line]
    handwritten = [word for word in words if _is_handwritten(sheet, word)]
    handwritten += [blank for blank in blanks if _is_written_on(sheet, blank)]
    illegible = [word for word in words if any(map(str.isalnum, word.text)) and not is_legible(word)]
    for word in [*handwritten, *illegible, *(word for word in words if _may_be_struck(sheet, word))]:
        word.style |= Style.DOUBTFUL
    is_poor = len(illegible) > max(_POOR_SHARE * len(words), 15)
    has_date = any(_is_part_of_date(word, words) for word in handwritten)
    return (POOR_OCR,) * is_poor + (HANDWRITTEN_DATE,) * has_date


def _is_handwritten(sheet: ScannedSheet, word: ScanWord) -> bool:
    """Taller than the print around it, or unsurely read off a blank."""
    if not any(map(str.isalnum, word.text)):
        return False
    is_large, is_sure = word.rise > 1.2 * sheet.tall, word.confidence >= 95
    if is_large and any(map(str.isdigit, word.text)) and any(_is_above(word, rule) for rule in sheet.rules):
        return True
    if not is_sure and (word.rise > 1.3 * word.tall or (is_large and word.confidence < 80)):
        return True
    return word.confidence < 85 and bool(word.style & Style.UNDERLINE) and not word.text.istitle()


def _is_above(word: ScanWord, rule: PixelArea) -> bool:
    return rule.x0 < (word.x0 + word.x1) / 2 < rule.x1 and -0.3 < (rule.y0 - word.baseline) / word.rise < 0.7


def _is_written_on(sheet: ScannedSheet, blank: ScanWord) -> bool:
    blobs, waist = sheet.blobs, blank.baseline - 0.4 * blank.tall
    inside = (blobs.x1 > blank.x0 + blank.tall / 2) & (blobs.x0 < blank.x1 - blank.tall / 2)
    return bool((inside & (blobs.y0 < waist) & (blobs.y1 > waist) & (blobs.height > 0.6 * blank.tall)).any())


def _may_be_struck(sheet: ScannedSheet, word: ScanWord) -> bool:
    """Whether a number may be struck out. On a page that is not a redline, a short number is not enough."""
    width = word.x1 - word.x0
    if width < word.tall or not any(map(str.isdigit, word.text)):
        return False
    waist = PixelArea(word.x0, round(word.baseline - 0.6 * word.tall), word.x1, round(word.baseline - 0.25 * word.tall))
    longest = row_runs(sheet.grey[waist.pixels()] < INK_BELOW).width.max(initial=0)
    return bool(longest > (0.7 * word.tall if sheet.struck else 0.97 * width))


def _is_part_of_date(word: ScanWord, words: list[ScanWord]) -> bool:
    beside = (
        other
        for other in words
        if abs(other.baseline - word.baseline) < other.tall
        and max(other.x0 - word.x1, word.x0 - other.x1) < 9 * other.tall
    )
    return bool(_DATE_CUE.search(" ".join(other.text for other in sorted(beside, key=lambda other: other.x0))))
