"""Forms that set each label over its value, or under it, in one column or several, with or without boxes."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from lexdesk.reading.lines import rows_of
from lexdesk.reading.page_text import Run
from lexdesk.reading.tables.cells import FORM_WORDS, OWN_LABEL, TO_SIGN, FoundCell, Row, Table, is_part_number, text_of
from lexdesk.reading.tables.unruled import Line, line_of

_LONGEST_LABEL, _LONGEST_VALUE, _MOST_LINES = 5, 12, 3  # words, words, and lines of a value
_FEWEST_ENTRIES = 3
_NEAR, _FURTHEST = 1.9, 3.5  # ems


def captioned_tables(runs: list[Run]) -> Iterator[Table]:
    if len(_brief(runs)) <= _FEWEST_ENTRIES:
        return
    for are_brief, own in groupby(rows_of(runs), lambda row: all(len(run) <= _LONGEST_VALUE for run in row)):
        if are_brief and len(rows := list(own)) > _FEWEST_ENTRIES and _names_things(rows):
            lines = list(map(line_of, rows))
            cells = [[FoundCell([one], one[0].x0, one[-1].x1) for one in line.phrases] for line in lines]
            start = 0
            while start < len(lines) - _FEWEST_ENTRIES:
                rest = lines[start:], cells[start:]
                table, count = max(_under_values(*rest), _over_values(*rest), key=lambda found: found[1])
                if table:
                    yield Table(
                        table,
                        False,
                        [run for line in lines[start : start + count] for run in line.runs],
                        is_labelled=True,
                    )
                start += count or 1


def _brief(runs: list[Run]) -> list[Run]:
    return [run for run in runs if len(run) <= _LONGEST_LABEL and run[0].text[:1].isupper()]


def _names_things(rows: list[list[Run]]) -> bool:
    """A quick look for two rows of labels."""
    labels = (" ".join(map(text_of, row)) for row in rows if 2 * len(_brief(row)) > len(row))
    return (
        sum(FORM_WORDS.search(text) is not None for text in labels if not OWN_LABEL.match(text) or text[-1] == ":") > 1
    )


def _over_values(lines: list[Line], cells: list[Row]) -> tuple[list[Row], int]:
    """The table that begins with the first line, and the number of its lines."""
    entries: list[tuple[Row, list[FoundCell | None]]] = []
    at = 0
    while at + 1 < len(lines) and _are_labels(cells[at], cells[0][0]):
        gap = lines[at].gap_to(lines[at + 1])
        values = _values_of(cells[at], cells[at + 1])
        if not values or gap > _NEAR or (at and not gap - 0.25 < lines[at - 1].gap_to(lines[at]) < _FURTHEST):
            break
        if at + 2 < len(lines) and _is_next_item(cells[at : at + 3], lines[at + 1].gap_to(lines[at + 2])):
            break
        labels, at = cells[at], at + 2
        for _ in range(_MOST_LINES - 1):
            if at == len(lines) or lines[at - 1].gap_to(lines[at]) > 0.5 or _are_labels(cells[at], cells[0][0]):
                break
            more = _values_of(labels, cells[at])
            if not more or any(rest and not value for value, rest in zip(values, more, strict=True)):
                break
            values = [
                FoundCell(a.lines + b.lines, a.x0, a.x1) if a and b else a for a, b in zip(values, more, strict=True)
            ]
            at += 1
        entries.append((labels, values))
    rows = _labelled(entries)
    return rows, at if rows else 0


def _is_next_item(rows: list[Row], gap: float) -> bool:
    """Then the labels are the headings of a list."""
    labels, values, following = rows
    if len(following) < 2 or gap > _NEAR or _are_labels(following, labels[0]) or not _values_of(labels, following):
        return False
    return gap > 0.5 or (values[-1].has_figures and following[-1].has_figures)


def _under_values(lines: list[Line], cells: list[Row]) -> tuple[list[Row], int]:
    """A caption under a line is smaller than what is written there, and nearer to it than to the next."""
    entries: list[tuple[Row, list[FoundCell | None]]] = []
    for at in range(1, len(lines), 2):
        gap = lines[at - 1].gap_to(lines[at])
        is_apart = at == 1 or gap + 0.25 < lines[at - 2].gap_to(lines[at - 1]) < _FURTHEST
        is_caption = is_apart and gap < _NEAR and lines[at].size < 0.92 * lines[at - 1].size
        if not (
            is_caption and _are_labels(cells[at], cells[1][0]) and (values := _values_of(cells[at], cells[at - 1]))
        ):
            break
        entries.append((cells[at], values))
    rows = _labelled(entries, values_first=True)
    return rows, 2 * len(entries) if rows else 0


def _are_labels(row: Row, model: FoundCell) -> bool:
    is_marked = model.text.endswith(":") or model.text.isupper()
    return (not is_marked or any(cell.text.endswith(":") or cell.text.isupper() for cell in row)) and all(
        len(cell.lines[0]) <= _LONGEST_LABEL
        and cell.may_be_label
        and not is_part_number(cell.lines[0][0].text)
        and cell.looks_like(model)
        for cell in row
    )


def _values_of(labels: Row, row: Row) -> list[FoundCell | None]:
    """The one in line with each label. Empty if the row holds anything else."""
    values: list[FoundCell | None] = [None] * len(labels)
    for cell in row:
        shifts = [
            min(abs(cell.x0 - one.x0), abs(cell.x0 + cell.x1 - one.x0 - one.x1), abs(cell.x1 - one.x1))
            for one in labels
        ]
        at = shifts.index(min(shifts))
        if shifts[at] > 0.9 * cell.size or values[at] or cell.text.endswith(":"):
            return []
        values[at] = cell
    return values


def _labelled(entries: list[tuple[Row, list[FoundCell | None]]], *, values_first: bool = False) -> list[Row]:
    """Nothing for a list, for headings over their clauses, or for a signature block."""
    pairs = [(label, value) for row in entries for label, value in zip(*row, strict=True)]
    filled = [(label, value) for label, value in pairs if value]
    if (
        len(entries) < 2
        or len(filled) < _FEWEST_ENTRIES
        or any(TO_SIGN.search(one.text) for pair in filled for one in pair)
    ):
        return []
    if any(a.name == b.name for labels, _ in entries for a, b in pairwise(labels)) or any(
        TO_SIGN.search(label.text) for label, _ in pairs
    ):
        return []
    named = sum(label.has_form_word for label, _ in filled) / len(filled)
    set_off = sum(label.is_set_off_from(value) for label, value in filled) / len(filled)
    facts = sum(not value.has_form_word and not value.is_sentence for _, value in filled) / len(filled)
    if not (
        facts > 0.6 and (named >= 0.5 if set_off > 0.7 else named > 0.7 and any(one.has_figures for _, one in filled))
    ):
        return []
    for label, value in filled:
        label.is_label, value.label = True, label.name
    if values_first:
        return [[one for one in row if one] for labels, values in entries for row in (values, labels)]
    return [[cell] for pair in pairs for cell in pair if cell]
