"""Rules that label the lines of SEC filings. Each gives a role, and whether it is sure enough to learn from."""

from lexdesk.core.document import Document
from lexdesk.sections.line_layout import Placed
from lexdesk.sections.line_sequences import SequenceEvidence
from lexdesk.sections.margins import STAMP, Suspect
from lexdesk.sections.paragraphs import LineRole
from lexdesk.sections.text_shape import ATTACHMENT, CLOSED, LEADERS, announces_number, ending, is_label, is_rule


def margin_role(suspect: Suspect, document: Document) -> tuple[LineRole, bool]:
    row, number = suspect.row, suspect.page_number
    at_top = suspect.from_top < min(suspect.from_bottom, 6) and row.y0 < 0.2 * document.pages[row.page - 1].height
    furniture = LineRole.HEADER if at_top or (suspect.beside_break > 0 and suspect.from_bottom > 5) else LineRole.FOOTER
    if STAMP.match(row.text) and (suspect.copies > 2 or row.text.startswith("Source")):
        return furniture, True
    if number and number.alone:
        last = suspect.from_bottom == 0 or (suspect.banded and suspect.from_bottom == 1)
        if row.text.endswith(".") or row.text.startswith("("):
            return (furniture if last and suspect.counted else LineRole.BODY), False
        return (furniture, True) if suspect.counted else (furniture if last else LineRole.BODY, False)
    if suspect.counted and row.word_count < 16:
        return furniture, True
    if row.number and row.number.printed and row.wording and not row.number.printed.isdigit():
        return LineRole.BODY, True
    if row.text[0].islower() and suspect.banded_copies < 3:
        return LineRole.BODY, True
    if suspect.banded_copies < min(0.6 * suspect.copies, 0.15 * len(document.pages)) and not suspect.periodic:
        return LineRole.BODY, True
    if suspect.banded and suspect.banded_copies >= max(2, 0.6 * suspect.copies):
        share = suspect.banded_copies / len(document.pages)
        if suspect.banded_copies >= 3 and (share >= 0.3 or suspect.banded_copies >= 6):
            return furniture, not ATTACHMENT.match(row.text)
        return LineRole.BODY, suspect.banded_copies == 2 and len(document.pages) > 8 and row.word_count > 6
    return LineRole.BODY, not (suspect.periodic and suspect.copies > 4) and suspect.banded_copies < 3


def body_role(above: Placed | None, line: Placed, sequence: SequenceEvidence | None) -> tuple[LineRole, bool]:
    if above is None:
        return LineRole.START, True
    row, end = line.row, ending(above.row.text)
    lower = row.wording[:1].islower() and not row.number
    wrapped = above.room * above.row.size < row.first_word_width + 2 * row.size and above.row.cells == 1
    if above.row.broken or (is_rule(row.text) and line.gap is not None and line.gap < 0.5):
        return LineRole.CONTINUATION, True
    if is_rule(above.row.text) and line.gap is not None and line.gap < 0.3:
        return LineRole.CONTINUATION, lower
    if above.row.number and not above.row.wording and not row.number:
        return LineRole.CONTINUATION, line.gap is not None and line.gap < 0.3
    if LEADERS.search(above.row.text) or (is_label(above.row.text) and not above.is_prose and not lower):
        return LineRole.START, True
    if row.number and above.is_prose and announces_number(above.row.text) and (line.gap or 0) < 0.3:
        return LineRole.CONTINUATION, True
    if sequence and row.number and (sequence.follows or (sequence.first and sequence.followed)):
        heads = row.wording.isupper() and line.room > 8 and end != "minor"
        fits = end in CLOSED or (sequence.follows and sequence.followed and end == "capital" and row.word_count > 3)
        if heads or (fits and row.wording[:1].isupper() and not row.number.is_bare):
            return LineRole.START, True
    if line.is_centred and not above.is_centred and (end == "." or above.indent > 15) and row.text.isupper():
        return LineRole.START, True
    if line.gap is None:
        return _role_after_break(above, line, end)
    if line.gap > 0.3:
        if lower and above.is_prose and end in ("minor", "lower", "capital"):
            return LineRole.CONTINUATION, True
        return LineRole.START, not lower and end != "minor"
    shifted = abs(line.indent - above.indent) > 0.8
    if row.number and end in CLOSED:
        if not wrapped:
            return LineRole.START, above.room > 8
        return (
            LineRole.START if shifted or (end == "." and row.wording[:1].isupper()) else LineRole.CONTINUATION
        ), False
    if wrapped:
        return LineRole.CONTINUATION, end not in (".", ":") or not (shifted or row.text[0] in '“"')
    if lower or end in ("minor", ","):
        return LineRole.CONTINUATION, lower
    if row.number and row.number.printed and not row.number.printed.isdigit():
        return LineRole.START, above.room > 12
    if end in (".", ":") and above.room > 8:
        return LineRole.START, False
    heads = above.row.number is not None and above.room > 12 and row.word_count > 8
    return (LineRole.START if heads or row.cells > 1 else LineRole.CONTINUATION), False


def _role_after_break(above: Placed, line: Placed, end: str) -> tuple[LineRole, bool]:
    """A filing keeps its original's page breaks, so a sentence may be cut in the middle of a line."""
    row = line.row
    if row.wording[:1].islower() and not row.number:
        return LineRole.CONTINUATION, end not in CLOSED
    if row.number and row.number.printed and (end in CLOSED or row.wording[:1].isupper()):
        return LineRole.START, end in (".", ":") or (above.room > 10 and end != "minor")
    if line.is_centred or ATTACHMENT.match(row.text):
        return LineRole.START, end != "minor"
    if end in CLOSED:
        return LineRole.START, above.room > 8
    if end == "minor" or (above.is_prose and row.cells == 1):
        return LineRole.CONTINUATION, end in ("minor", "lower", ",") or (end == "capital" and not row.text.isupper())
    return LineRole.START, not above.is_prose and end != ","
