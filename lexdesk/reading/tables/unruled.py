"""Tables that only their alignment marks: lines with wide gaps, one under another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from lexdesk.core.tick_marks import BOXES
from lexdesk.reading.joining import join_row
from lexdesk.reading.lines import rows_of
from lexdesk.reading.page_text import Area, Run
from lexdesk.reading.tables.cells import OWN_LABEL, FoundCell, Row, Table, is_part_number, lists_options, text_of
from lexdesk.reading.tables.ruled import level_edges

Column = tuple[float, float]

# In ems.
_GAP_AT_A_COLUMN, _GAP_BETWEEN_RUNS, _GAP_IN_A_RUN = 0.63, 0.9, 1.22
_LOOSEST_WRAP, _TIGHT, _FURTHEST_ROW = 0.4, 0.55, 3.0
_WHOLE_LABEL = re.compile(r"(?i)(?:\S+ )?(?:bill|ship|\w+ed|sold) (?:to|by|for)")
_FIGURE = re.compile(r"(?:[A-Z]{1,3} ?)?[$£€]? ?\d[\d,.]*(?: ?[A-Z]{3}| ?[€%])?")
_NUMBER_HEADING = re.compile(r"(?:S[lr]?\.?)?N[Oo]\.?|#")
_GOES_ON = re.compile(r"(?:[,/&(-]|\b(?:of|to|the|and|or|for|in|on|by|per|an?|with|from))$")


@dataclass(frozen=True, slots=True)
class Line:
    runs: list[Run]
    phrases: list[Run]
    y0: float
    y1: float
    size: float

    def gap_to(self, below: "Line") -> float:
        return (below.y0 - self.y1) / self.size


def unruled_tables(runs: list[Run], rules: list[Area]) -> Iterator[Table]:
    """Candidates, which stand only if labels are found in them."""
    if not _has_gaps(runs):
        return
    lines = list(map(line_of, rows_of(runs)))
    done = start = 0
    while start < len(lines):
        if not _may_begin_table(lines[start : start + 2]):
            start += 1
            continue
        end, columns = _extent(lines, start)
        while start > done and _hangs(lines[start - 1], columns) and lines[start - 1].gap_to(lines[start]) < _TIGHT:
            start -= 1  # a label may be centred beside its passage
        rows = _rows(lines[start:end], columns, rules)
        if lists_options(rows) or not _are_columns_of_prose(rows, columns):
            yield Table(rows, is_ruled=False, runs=[run for line in lines[start:end] for run in line.runs])
        done = start = end


def _may_begin_table(lines: list[Line]) -> bool:
    """Justified prose has wide gaps too, but one line at a time, and not after a label."""
    first = lines[0].phrases[0]
    if len(lines[0].phrases) < 2 or first[0].text[0].islower():
        return False
    return len(first) <= 7 or len(lines[-1].phrases) > 1 or OWN_LABEL.match(text_of(first)) is not None


def _has_gaps(runs: list[Run]) -> bool:
    """A quick look, which nearly every page of prose fails."""
    worded = sorted((run[0].y1, run[0].x0, run[-1].x1) for run in runs if len(run) > 1 or len(run[0].text) > 3)
    if any(below[0] - one[0] < 4 and max(below[1] - one[2], one[1] - below[2]) > 9 for one, below in pairwise(worded)):
        return True
    return any(_gaps(run, _GAP_IN_A_RUN) for run in runs if len(run) < 14)


def _gaps(words: Run, ems: float) -> list[int]:
    """The places of the words that follow a wider one."""
    return [at for at, (word, after) in enumerate(pairwise(words), 1) if after.x0 - word.x1 > ems * word.size]


def line_of(runs: list[Run]) -> Line:
    words, starts = join_row(runs), {run[0].x0 for run in runs}
    cuts = [0]
    for at in _gaps(words, _GAP_BETWEEN_RUNS):
        word, after = words[at - 1 : at + 1]
        is_wide = after.x0 in starts or after.x0 - word.x1 > word.size * _GAP_IN_A_RUN
        if is_wide and not (at == cuts[-1] + 1 and word.text in (*BOXES, "$", "£", "€")):
            cuts.append(at)
    phrases = [words[start:end] for start, end in pairwise([*cuts, len(words)])]
    first = text_of(phrases[0]) if len(phrases) > 1 else ""
    if is_part_number(first) and (len(phrases) == 2 or not first[-1].isalnum()):
        phrases[:2] = [phrases[0] + phrases[1]]
    middle = words[len(words) // 2]
    return Line(runs, phrases, middle.y0, middle.y1, max(middle.size, 1))


def _extent(lines: list[Line], start: int) -> tuple[int, list[Column]]:
    """Where the table that begins at `start` ends, and its columns."""
    below = _columns_of(lines[start + 1]) if start + 1 < len(lines) else []
    if _NUMBER_HEADING.fullmatch(lines[start].phrases[0][0].text) or 2 < len(lines[start].phrases) < len(below):
        lines[start] = _cut_at_columns(lines[start], below)
    columns = trial = _with_row_below(_columns_of(lines[start]), below)
    end = start + 1
    for at in range(start + 1, len(lines)):
        if (gap := lines[at - 1].gap_to(lines[at])) > _FURTHEST_ROW:
            break
        is_apart = gap > lines[at - 2].gap_to(lines[at - 1]) + 0.4 or len(lines[at].phrases) != len(columns)
        if at > start + 1 and is_apart and gap > _LOOSEST_WRAP and _heads_a_list(lines[at : at + 3]):
            break
        lines[at] = line = _cut_at_columns(lines[at], trial)
        widened = _widened(trial, line)
        if not widened or (len(line.phrases) == 1 and len(widened) > len(trial)) or at > end + 3:
            break
        trial = widened
        wraps = at == end and gap < _TIGHT and not is_part_number(line.phrases[0][0].text)
        if len(line.phrases) > 1 or wraps or (at == end and gap < 1.2 and _hangs(line, trial)):
            end, columns = at + 1, trial
    return end, columns


def _heads_a_list(lines: list[Line]) -> bool:
    """Headings over sums begin a table of their own."""
    cells = [FoundCell([phrase], 0, 0) for phrase in lines[0].phrases]
    has_sum = any(
        len(line.phrases) >= max(len(cells) - 1, 2) and _FIGURE.fullmatch(text_of(line.phrases[-1]))
        for line in lines[1:]
    )
    return has_sum and sum(cell.has_form_word for cell in cells) > 1 and not any(cell.has_figures for cell in cells)


def _columns_of(line: Line) -> list[Column]:
    return [(phrase[0].x0, phrase[-1].x1) for phrase in line.phrases]


def _with_row_below(headings: list[Column], below: list[Column]) -> list[Column]:
    """A centred heading may stand clear of the short entry under it."""
    if not 2 < len(headings) == len(below):
        return headings
    both = [(min(*one, *other), max(*one, *other)) for one, other in zip(headings, below, strict=True)]
    return both if all(left[1] + 6 < right[0] for left, right in pairwise(both)) else headings


def _cut_at_columns(line: Line, columns: list[Column]) -> Line:
    """A full cell leaves little space before the next, but that one still starts where its column does."""
    phrases: list[Run] = []
    for phrase in line.phrases:
        phrases.append(phrase[:1])
        for word, after in pairwise(phrase):
            is_spaced = after.x0 - word.x1 > _GAP_AT_A_COLUMN * word.size
            # In a full row, a speck may have closed the gap.
            bridges = 2 < len(line.phrases) < len(columns)
            if any(
                (is_spaced and abs(after.x0 - x) < 2.5)
                or (bridges and phrase[0].x0 < end and word.x1 < x and abs(after.x0 - x) < word.size)
                for (_, end), (x, _) in pairwise(columns)
            ):
                phrases.append([])
            phrases[-1].append(after)
    return replace(line, phrases=phrases)


def _widened(columns: list[Column], line: Line) -> list[Column] | None:
    """None if the line has a phrase that bridges two columns, or two phrases in one."""
    widened, used = list(columns), set()
    for position, phrase in enumerate(line.phrases):
        follows_number = position == 1 and text_of(line.phrases[0]).isdecimal() and len(line.phrases) > 3
        x0, x1 = phrase[0].x0, phrase[-1].x1
        met = [at for at, (left, right) in enumerate(widened) if left - 3 < x1 and x0 < right + 3]
        if len(met) > 1 or (met and met[0] in used and phrase[0].text not in BOXES and not follows_number):
            return None
        if met:
            widened[met[0]] = min(widened[met[0]][0], x0), max(widened[met[0]][1], x1)
        else:
            widened.append((x0, x1))
        used.add(met[0] if met else len(widened) - 1)
    return sorted(widened)


def _hangs(line: Line, columns: list[Column]) -> bool:
    """A line alone that starts where a later column does."""
    starts = (left for left, _ in columns[1:])
    is_aligned = any(abs(line.phrases[0][0].x0 - left) < line.size for left in starts)
    return len(line.phrases) == 1 and is_aligned and _widened(columns, line) is not None


def _rows(lines: list[Line], columns: list[Column], rules: list[Area]) -> list[Row]:
    """Rules or extra space part the rows, where there are any. Otherwise a row begins where a label does."""
    edges = level_edges(rules)
    across = edges[(edges[:, 1] < columns[0][1]) & (edges[:, 2] > columns[-1][0]), 0]
    gaps = [line.gap_to(below) for line, below in pairwise(lines)]
    ruled = [((across > line.y1 - 3) & (across < below.y0 + 3)).any() for line, below in pairwise(lines)]
    tight = min(max(min(gaps, default=0), 0) + 0.25, _TIGHT + 0.2)
    allowed = [_TIGHT if line.phrases[0][0].text[0].islower() else tight for line in lines[1:]]
    parted = [
        bool(is_ruled) or gap > max(most, tight) for is_ruled, gap, most in zip(ruled, gaps, allowed, strict=True)
    ]
    is_spaced = sum(parted[1:]) > len(parted) / 6
    rows: list[dict[int, list[Run]]] = []
    for line, is_parted in zip(lines, [True, *parted], strict=True):
        phrases: dict[int, Run] = {}
        for phrase in line.phrases:
            at = next((at for at, (_, right) in enumerate(columns) if phrase[0].x0 < right + 3), len(columns) - 1)
            phrases[at] = phrases.get(at, []) + phrase
        is_new = is_parted or _begins_row(phrases, rows[-1], columns, is_spaced)
        if is_new and not (rows and _is_next_paragraph(phrases, rows[-1])):
            rows.append({})
        for at, phrase in phrases.items():
            above = rows[-2].get(at) if at and at not in rows[-1] and len(rows) > 1 else None
            if above and phrase[0].text[0].islower() and OWN_LABEL.match(text_of(above[0])) and not is_parted:
                above.append(phrase)  # "Label: value" wraps beside the next one in the column before
            else:
                rows[-1].setdefault(at, []).append(phrase)
    joined = _with_stragglers([row for row in rows if row])
    return [[FoundCell(row[at], *columns[at]) for at in sorted(row)] for row in joined]


def _begins_row(phrases: dict[int, Run], row: dict[int, list[Run]], columns: list[Column], is_spaced: bool) -> bool:
    if 0 not in phrases:
        return (
            len(phrases) > 1
            and not row.keys().isdisjoint(phrases)
            and not any(phrase[0].text[0].islower() for phrase in phrases.values())
        )
    if 0 not in row:
        return False
    above, first = row[0][-1], phrases[0][0]
    if above[-1].text.endswith(":") or OWN_LABEL.match(text_of(phrases[0])):
        return True
    if first.text[0].islower() or first.text[0] == "(":
        return False
    if len(phrases) > 1 and (first.y0 - above[0].y1 > _LOOSEST_WRAP * first.size or _repeats_figures(phrases, row)):
        return True
    if _GOES_ON.search(text_of(above)) and not (len(phrases) > 1 and _WHOLE_LABEL.fullmatch(text_of(above))):
        return False
    if (above[0].style ^ first.style) & 1:  # headings in bold
        return True
    had_room = above[-1].x1 + first.x1 - first.x0 + 1.5 * first.size < columns[1][0]
    return had_room if is_spaced or len(phrases) == 1 else True


def _repeats_figures(phrases: dict[int, Run], row: dict[int, list[Run]]) -> bool:
    """A sum does not wrap."""
    return any(
        at and at in row and all(_FIGURE.fullmatch(text_of(one)) for one in (phrase, row[at][-1]))
        for at, phrase in phrases.items()
    )


def _is_next_paragraph(phrases: dict[int, Run], row: dict[int, list[Run]]) -> bool:
    """Of the passage in the last cell."""
    [at, *others] = phrases
    return not others and at > 0 and at in row and len(row[at]) > 1 and text_of(row[at][-1]).endswith((":", ";"))


def _with_stragglers(rows: list[dict[int, list[Run]]]) -> list[dict[int, list[Run]]]:
    """What stands alone in a later column belongs to the row above."""
    joined = rows[:1]
    for row in rows[1:]:
        [at, *others] = row
        if not others and at > 0 and at in joined[-1] and not OWN_LABEL.match(text_of(row[at][0])):
            joined[-1][at] += row[at]
        else:
            joined.append(row)
    return joined


def _are_columns_of_prose(rows: list[Row], columns: list[Column]) -> bool:
    """Then sentences run on from row to row, or fill a cell that should hold a label."""
    for left, _ in columns:
        cells = [cell for cell in chain.from_iterable(rows) if cell.x0 == left]
        run_on = sum(
            len(cell.lines[-1]) >= 5 and cell.text[-1] not in ".;" and below.text[0].islower()
            for cell, below in pairwise(cells)
        )
        if run_on > 0.25 * len(cells) or (left == columns[0][0] and any(len(cell.lines) > 9 for cell in cells)):
            return True
    first_words = [len(row[0].text.split()) for row in rows if row[0].x0 == columns[0][0]]
    has_headings = len(rows) > 1 and len(rows[0]) > 1 and all(cell.is_bold and cell.may_be_label for cell in rows[0])
    return not has_headings and 3 * sum(count > 12 for count in first_words) >= len(first_words)
