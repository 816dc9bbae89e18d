"""Which cells of a table name the others: headings above them, labels beside them, or captions within them."""

import re
from itertools import pairwise
from statistics import fmean

from lexdesk.core.tick_marks import BOXES, TICKED, UNTICKED
from lexdesk.reading.tables.cells import (
    ITEM_WORDS,
    OWN_LABEL,
    TO_SIGN,
    FoundCell,
    Row,
    Table,
    is_part_number,
    lists_options,
    text_of,
)

# Headings that say only "the label" and "the value".
_BARE_HEADING = re.compile(
    r"(?i)(?:key |commercial |contract |deal |agreed )?(?:item|term|topic|field|subject|provision|detail|description"
    r"|value|particular|information|data|response|variable|heading|entry|entrie|position|meaning|definition)s?"
)
_ITEM_HEADING = re.compile(rf"(?i)\b(?:{ITEM_WORDS})s?(?: name)?\W*$")
_CODE_HEADING = re.compile(r"(?i)(?:\w+ )?(?:sku|code|ref\.?|id|no\.?|#)$")
_PANEL_HEADING = re.compile(
    r"(?i)(?:order|account|contract|agreement|subscription|billing|commercial|key|general) "
    r"(?:details|information|summary|terms)\W*"
)
_QUANTITY = re.compile(r"(?i)(?:qty|quantity|units|hours|seats|users)\b")
_SUM = re.compile(r"[$€£¥₹] ?\d|\d[,.]\d\d")
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?total\W*$")
_DEFINITION = re.compile(r"(?i)(?:shall )?(?:means?|ha(?:s|ve) the meanings?)\b")
_LONGEST_ROW_LABEL = 12  # words
_LONGEST_VALUE = 25


def label_cells(table: Table, before: Table | None) -> bool:
    """In place. `before` ended the page before, and lends its headings if its columns are the same."""
    headings = before.headings if before and _runs_on(before, table) else []
    if table.is_labelled or lists_options(table.rows):
        return True
    if not table.is_ruled and _are_side_by_side(table.rows):
        return _label_blocks(table)
    _apply_tick_column(table.rows)
    is_form = table.is_ruled or _reads_as_form(table.rows)
    rows: list[Row] = []
    for at, row in enumerate(table.rows):
        following = table.rows[at + 1 :]
        if _are_headings(row, following, headings, is_first=all(len(one) == 1 for one in table.rows[:at])):
            headings = row
            for cell in row:
                cell.is_label = True
        elif stacked := _stacked(row, is_form and not headings):
            row = stacked
        elif headings and not _are_pairs(row, headings):
            is_last = not following or _are_headings(following[0], following[1:], headings, is_first=False)
            _label_under(headings, row, is_only=is_last and at > 0 and table.rows[at - 1] is headings)
        elif is_form:
            _label_pairs(row, _spanning(rows, row) or _carried_over(before, row, at))
        rows.append([part for cell in row for part in _statements(cell)])
    table.rows, table.headings = rows, headings
    cells = [cell for row in rows for cell in row]
    return any(cell.label for cell in cells) or sum(cell.has_own_label for cell in cells) > max(len(cells) / 2, 1)


def _is_smaller(cells: Row, others: Row) -> bool:
    return fmean(cell.size for cell in cells) < 0.9 * fmean(cell.size for cell in others)


def _are_side_by_side(rows: list[Row]) -> bool:
    """Two parties' addresses or signature blocks, which repeat each other's labels or stand under like headings."""
    for row in rows:
        labels = [cell.text.partition(":")[0] for cell in row if ":" in cell.text[:30] and cell.text[0].isupper()]
        if len(set(labels)) < len(labels):
            return True
    if len(rows) < 2 or len(rows[0]) != 2 or any(len(row) > 2 for row in rows):
        return False
    if any(len(row) == 2 and all(cell.has_form_word for cell in _first_lines(row)) for row in rows[1:]):
        return False  # labels over their values
    lists_items = _ITEM_HEADING.search(rows[0][0].name) or _BARE_HEADING.fullmatch(rows[0][0].name)
    has_labels = 2 * sum(row[0].has_form_word or row[0].text.endswith(":") for row in rows[1:]) >= len(rows) - 1
    has_sums = all(len(row) == 2 and len(row[1].text.split()) < 3 and row[1].has_figures for row in rows[1:])
    are_brief = all(len(cell.lines) == 1 for cell in rows[1]) and all(cell.has_form_word for cell in rows[0])
    are_figures = all(cell.has_figures and len(cell.text.split()) < 4 for cell in rows[1])
    is_one_entry = len(rows) == 2 and (are_brief or are_figures)
    return not (lists_items or has_labels or has_sums or is_one_entry) and _are_headings(
        rows[0], rows[1:], [], is_first=True
    )


def _label_blocks(table: Table) -> bool:
    """Each is read down, under its heading. Signature blocks are no table, and are read by their own layout."""
    headings, *rows = table.rows
    if len(headings) != 2 or any(len(row) > 2 or TO_SIGN.search(row[0].text) for row in table.rows):
        return False
    if not rows or not all(cell.may_be_label and (cell.is_bold or cell.text.endswith(":")) for cell in headings):
        return False
    if any(cell.x0 not in (headings[0].x0, headings[1].x0) for row in rows for cell in row):
        return False
    table.rows = []
    for heading in headings:
        heading.is_label = True
        lines = [line for row in rows for cell in row if cell.x0 == heading.x0 for line in cell.lines]
        table.rows += [[heading], *([[FoundCell(lines, heading.x0, heading.x1, label=heading.name)]] if lines else [])]
    return True


def _runs_on(before: Table, table: Table) -> bool:
    widest = max(table.rows, key=len)
    return len(widest) == len(before.headings) and all(
        cell.is_under(heading) or heading.is_under(cell) for cell, heading in zip(widest, before.headings, strict=True)
    )


def _carried_over(before: Table | None, row: Row, at: int) -> FoundCell | None:
    """The label of a passage that the page broke."""
    if at or not before or len(row) > 1 or len(before.rows[-1]) != 2:
        return None
    label, value = before.rows[-1]
    return label if label.is_label and abs(row[0].x0 - value.x0) < 5 else None


def _spanning(above: list[Row], row: Row) -> FoundCell | None:
    """A label to the left that is merged over several rows."""
    middle = row[0].lines[0][0].baseline
    firsts = (one[0] for one in reversed(above[-30:]))
    return next((cell for cell in firsts if cell.is_label and cell.y1 > middle and cell.x1 < row[0].x0 + 5), None)


def _is_marked(label: FoundCell, value: FoundCell) -> bool:
    return label.may_be_label and (label.text.endswith(":") or (label.is_bold and not value.is_bold))


def _reads_as_form(rows: list[Row]) -> bool:
    """Without rules, two addresses or signature blocks side by side look much like labels and values."""
    pairs = [cells[:2] for row in rows if len(cells := _without_number(row)) > 1]
    marked = sum(_is_marked(label, value) and not _is_marked(value, label) for label, value in pairs)
    if sum(label.has_form_word for label, _ in pairs) > 1:
        marked = max(marked, sum(label.is_set_off_from(value) for label, value in pairs))
    named = sum(label.has_form_word and label.name != value.name for label, value in pairs)
    if len(pairs) == 1:
        label, value = pairs[0]
        is_item = any(len(row) > 2 and row[0].text[0].isalpha() and is_part_number(row[0].text) for row in rows)
        return bool(named) and (label.text.endswith(":") or is_item or (value.has_figures and len(value.text) > 4))
    return bool(pairs) and 2 * max(marked, named) >= len(pairs) and max(marked, named) > 1


def _without_number(row: Row) -> Row:
    return row[1:] if is_part_number(row[0].text) or row[0].text in BOXES else row


def _apply_tick_column(rows: list[Row]) -> None:
    """A tick box in its own column, or leading its row, applies to the whole row. Many unticked ones are bullets."""
    boxes = [[cell for cell in row if cell.text[0] in BOXES] for row in rows]
    signs = [cell.text[0] for own in boxes for cell in own]
    if len(signs) > 2 and TICKED not in signs:
        return
    for row, own in zip(rows, boxes, strict=True):
        is_alone = len(own) == 1 and len(row) > 1 and sum(map(own[0].text.count, BOXES)) == 1
        if is_alone and (own[0].text == UNTICKED or (own[0] is row[0] and own[0].text[0] == UNTICKED)):
            for cell in row:
                cell.is_unticked = True


def _are_headings(row: Row, following: list[Row], headings: Row, is_first: bool) -> bool:
    named = _without_number(row)
    odd = [cell for cell in named if not cell.may_be_label]
    if len(named) < 2 or not following or len(odd) > (len(named) > 4) or any(cell.has_figures for cell in odd):
        return False
    if all(map(_has_small_caption, named)):
        return False
    below = following[0] if len(following[0]) > 1 or len(following) == 1 else following[1]
    with_colons = [cell.text.endswith(":") for cell in named]
    if any(with_colons) and (not all(with_colons) or any(cell.text.endswith(":") for cell in below)):
        return False
    if all(cell.is_bold for cell in named) and not all(cell.is_bold for cell in below):
        return is_first or bool(headings) or len(named) > 2 or all(cell.has_form_word for cell in named)
    in_capitals = [sum(cell.text.isupper() for cell in one) > 0.75 * len(one) for one in (headings, named, below)]
    if headings and not odd and (in_capitals == [True, True, False] or _are_captions(named, below, headings)):
        return True
    if all(with_colons) or [cell.text for cell in row] == [cell.text for cell in headings]:
        return True
    if is_first and not odd and _head_entries(named, following):
        return True
    if any(_is_marked(*pair) for pair in zip(named[::2], named[1::2], strict=False)) and len(named) % 2 == 0:
        return False
    known = sum(cell.has_form_word or bool(_BARE_HEADING.fullmatch(cell.name)) for cell in named)
    if known == len(named):
        return is_first or ((len(named) > 2 or bool(headings)) and not any(cell.has_form_word for cell in below))
    has_sums = len(below) > 2 and any(one.has_figures and other.has_figures for one, other in pairwise(below[1:]))
    return is_first and len(named) > 2 and (has_sums or 3 * known >= 2 * len(named))


def _head_entries(row: Row, following: list[Row]) -> bool:
    """They are alike, and either unlike what is under them or over a list of sums."""
    below = following[0]
    if (
        len(below) != len(row)
        or not all(cell.looks_like(row[0]) for cell in row)
        or not any(cell.has_form_word for cell in row)
    ):
        return False
    if all(cell.is_set_off_from(other) for cell, other in zip(row, below, strict=True)):
        return True
    has_sums = all(_SUM.search(one[-1].text) for one in following[:3] if len(one) == len(row))
    return has_sums and bool(_ITEM_HEADING.search(row[0].name)) and row[-1].has_form_word


def _are_captions(row: Row, below: Row, headings: Row) -> bool:
    """In the same small type as the last headings."""
    return _is_smaller(row, below) and _is_smaller(headings, below)


def _are_pairs(row: Row, headings: Row) -> bool:
    """Rows of labels and values may follow a list of prices in the same frame, as its total does."""
    if len(headings) == 2 and all(_BARE_HEADING.fullmatch(cell.name) for cell in headings):
        return True
    if len(row) == 2 and len(headings) > 2 and _TOTAL.match(row[0].text) and row[1].has_figures:
        return True
    if len(row) < 2 or not _is_marked(row[0], row[1]):
        return False
    if len(row) == 4 and _is_marked(row[2], row[3]):
        return True
    return len(row) == 2 and (len(headings) > 2 or row[0].x0 > headings[0].x1)


def _label_under(headings: Row, row: Row, is_only: bool) -> None:
    cells = row if _QUANTITY.match(_heading_of(row[0], headings)) else _without_number(row) or row
    first = next((cell for cell in cells[:4] if _ITEM_HEADING.search(_heading_of(cell, headings))), cells[0])
    is_code = first is not cells[0] and _CODE_HEADING.match(_heading_of(cells[0], headings))
    if not is_code and (cells[0].may_be_label or (is_only and not is_part_number(row[0].text))):
        first = cells[0]
    its_heading = _heading_of(first, headings)
    is_unnamed = not its_heading or its_heading.lower() == "sku"
    lists_items = is_unnamed or _ITEM_HEADING.search(its_heading) or _BARE_HEADING.fullmatch(its_heading)
    name = first.name.lstrip(f"{BOXES} ")
    if len(name.split()) > _LONGEST_ROW_LABEL:  # an item's description begins with its name
        name = " ".join(re.split(": | [-–—] ", name)[0].split()[:_LONGEST_ROW_LABEL])
    is_name = len(cells) > 1 and (len(first.text.split()) <= _LONGEST_ROW_LABEL or _ITEM_HEADING.search(its_heading))
    is_leftmost = row[0].x0 < _without_number(headings)[0].x1 or first is not row[0]
    has_row_label = is_name and is_leftmost and (lists_items or (first.may_be_label and not is_only))
    if has_row_label and is_only and _BARE_HEADING.fullmatch(its_heading) and not _ITEM_HEADING.search(its_heading):
        has_row_label = False  # "Term" over "12 months"
    if len(row) == 1 and sum(heading.is_under(first) for heading in headings) > 1:
        return  # a caption across the table
    for cell in cells:
        heading = _heading_of(cell, headings)
        if has_row_label and cell is not first:
            heading = "" if _BARE_HEADING.fullmatch(heading) and len(cells) == 2 else heading
            cell.label = ", ".join(filter(None, (name, heading)))
        else:
            cell.label = heading


def _heading_of(cell: FoundCell, headings: Row) -> str:
    return next((one.name for one in headings if cell.is_under(one) or one.is_under(cell)), "")


def _label_pairs(row: Row, label: FoundCell | None) -> None:
    cells = _without_number(row)
    if len(cells) % 2 and len(cells) > 1 and cells[0].y1 > cells[1].y1 + 5 and cells[1].may_be_label:
        cells = cells[1:]  # the first is merged over several rows, and names their group
    awaits_value = False
    for at, cell in enumerate(cells):
        following = cells[at + 1] if at + 1 < len(cells) else None
        is_next_label = cell.may_be_label and (
            cell.text.endswith(":")
            or (at > 0 and cell.is_bold and cell.has_form_word and bool(label and label.is_bold))
        )
        if awaits_value and label and not is_next_label:
            if not _DEFINITION.match(cell.text) and not (cell.has_own_label and _is_alike(cell, label)):
                cell.label, label.is_label = label.name, True
            awaits_value = False
        elif (
            cell.may_be_label
            and (following or is_next_label)
            and not (following and cell.is_option and following.is_option)
        ):
            label, awaits_value = cell, True
        elif label and not cell.has_own_label:
            cell.label = label.name


def _is_alike(cell: FoundCell, label: FoundCell) -> bool:
    return cell.is_bold == label.is_bold or (label.text.endswith(":") and not cell.text.startswith(("Att", "ATT")))


def _stacked(row: Row, is_form: bool) -> Row | None:
    """Boxes that each hold a caption and, under it, a value."""
    if not is_form or not (len(row) > 1 or _has_small_caption(row[0])) or any(cell.text[0] in BOXES for cell in row):
        return None
    captions = _first_lines(row)
    values = [FoundCell(cell.lines[1:], cell.x0, cell.x1) for cell in row]
    pairs = [(caption, value) for caption, value in zip(captions, values, strict=True) if value.lines]
    if 2 * len(pairs) <= len(row) and not all(one.is_bold and one.has_form_word for one in captions):
        return None
    if not pairs or not all(one.may_be_label for one in captions) or not all(_is_caption(*pair) for pair in pairs):
        return None
    for caption, value in pairs:
        caption.is_label, value.label = True, caption.name
    return [cell for pair in zip(captions, values, strict=True) for cell in pair if cell.lines]


def _has_small_caption(cell: FoundCell) -> bool:
    return len(cell.lines) > 1 and cell.size < 0.88 * cell.lines[1][0].size


def _first_lines(row: Row) -> Row:
    return [FoundCell(cell.lines[:1], cell.x0, cell.x1) for cell in row]


def _is_caption(caption: FoundCell, value: FoundCell) -> bool:
    is_smaller = caption.size < 0.92 * value.size
    stands_out = _is_marked(caption, value) or is_smaller or (caption.text.isupper() and not value.text.isupper())
    return stands_out or (caption.has_form_word and not value.may_be_label and len(value.text.split()) < _LONGEST_VALUE)


def _statements(cell: FoundCell) -> list[FoundCell]:
    """A cell that has a "Label: value" on each line is so many cells."""
    if (cell.label and not _PANEL_HEADING.fullmatch(cell.label)) or cell.is_label or not cell.has_own_label:
        return [cell]
    starts = [at for at, line in enumerate(cell.lines) if not at or OWN_LABEL.match(f"{text_of(line)} x")]
    parts = (cell.lines[start:end] for start, end in pairwise([*starts, len(cell.lines)]))
    return [FoundCell(lines, cell.x0, cell.x1, is_unticked=cell.is_unticked) for lines in parts]
