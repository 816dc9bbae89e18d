"""Rules that label the lines of SEC filings. Each gives a role, and whether it is sure enough to learn from."""

from lexdesk.core.document import Document
from lexdesk.sections.flow import Placed
from lexdesk.sections.margins import STAMP, Suspect
from lexdesk.sections.paragraphs import Role
from lexdesk.sections.wording import ATTACHMENT, FORM_LABEL, LEADERS, ending, is_rule

_CLOSED = (".", ":", ";", "and")


def margin_role(suspect: Suspect, document: Document) -> tuple[Role, bool]:
    row, number = suspect.row, suspect.page_number
    at_top = suspect.from_top < min(suspect.from_bottom, 6) and row.y0 < 0.2 * document.pages[row.page - 1].height
    furniture = Role.HEADER if at_top or (suspect.beside_break > 0 and suspect.from_bottom > 5) else Role.FOOTER
    if STAMP.match(row.text) and (suspect.copies > 2 or row.text.startswith("Source")):
        return furniture, True
    if number and number.alone:
        last = suspect.from_bottom == 0 or (suspect.banded and suspect.from_bottom == 1)
        if row.text.endswith(".") or row.text.startswith("("):
            return (furniture if last and suspect.counted else Role.BODY), False
        return (furniture, True) if suspect.counted else (furniture if last else Role.BODY, False)
    if number and suspect.counted and row.word_count < 16:
        return furniture, True
    if FORM_LABEL.match(row.text) or (row.number and row.number.printed and row.word_count < 3):
        return Role.BODY, True
    if suspect.banded and suspect.banded_copies >= max(2, 0.6 * suspect.copies):
        share = suspect.banded_copies / len(document.pages)
        if suspect.banded_copies >= 3 and (share >= 0.3 or suspect.banded_copies >= 6):
            return furniture, not ATTACHMENT.match(row.text)
        return Role.BODY, False
    return Role.BODY, not (suspect.periodic and suspect.copies > 4) and suspect.banded_copies < 3


def body_role(above: Placed | None, line: Placed) -> tuple[Role, bool]:
    if above is None:
        return Role.START, True
    row, end = line.row, ending(above.row.text)
    lower = row.wording[:1].islower() and not row.number
    wrapped = above.room * above.row.size < row.first_word_width + 2 * row.size and above.row.cells == 1
    if above.row.broken or (is_rule(row.text) and line.gap is not None and line.gap < 0.5):
        return Role.CONTINUATION, True
    if is_rule(above.row.text) and line.gap is not None and line.gap < 0.3:
        return Role.CONTINUATION, lower
    if above.row.number and not above.row.wording and not row.number:
        return Role.CONTINUATION, line.gap is not None and line.gap < 0.3
    if LEADERS.search(above.row.text):
        return Role.START, True
    if line.gap is None:
        if lower:
            return Role.CONTINUATION, end not in _CLOSED
        if row.number and row.number.printed and (end in _CLOSED or row.wording[:1].isupper()):
            return Role.START, end in (".", ":") or not wrapped
        if wrapped and end not in _CLOSED and not line.is_centred:
            return Role.CONTINUATION, end in ("minor", "lower", ",")
        return Role.START, not wrapped or line.is_centred
    if line.gap > 0.3:
        return (Role.CONTINUATION, False) if lower and wrapped and end not in _CLOSED else (Role.START, not lower)
    shifted = abs(line.indent - above.indent) > 0.8
    if row.number and end in _CLOSED:
        if not wrapped:
            return Role.START, True
        return (Role.START if shifted or (end == "." and row.wording[:1].isupper()) else Role.CONTINUATION), False
    if wrapped:
        return Role.CONTINUATION, end not in (".", ":") or not (shifted or row.text[0] in '“"')
    if lower or end in ("minor", ","):
        return Role.CONTINUATION, lower
    if row.number and row.number.printed and not row.number.printed.isdigit():
        return Role.START, above.room > 12
    if end in (".", ":") and above.room > 8:
        return Role.START, False
    heads = above.row.number and above.room > 12 and row.word_count > 8
    return (Role.START if heads or row.cells > 1 else Role.CONTINUATION), False
