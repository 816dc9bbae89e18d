"""Places to sign that are laid out as a form: "Signature", "Name" and "Date" in a column or a row.

The labels of one form all stand on the same side of their entries, so they are read together.
"""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise

from lexdesk.core.dates import find_dates
from lexdesk.core.document import Style
from lexdesk.sections.signatures import vocabulary
from lexdesk.sections.signatures.page_phrases import Area, Layout, PagePhrase
from lexdesk.sections.signatures.place import CAPTION_DROP, USUAL_LINE, Form, SigningPlace

_FURTHEST_LABEL, _ROOM_TO_SIGN, _TALLEST_ROW = 64, 36, 70  # points
_PARTY_LABEL = re.compile(
    r"(?i)(?:party|company|organi[sz]ation|(?:legal )?entity|business|(?:signed )?for|on behalf of)(?: name)? ?:?"
)


class _Entry(Enum):
    SIGNATURE = auto()
    NAME = auto()
    DATE = auto()
    PARTY = auto()
    OTHER = auto()


Labels = dict[PagePhrase, _Entry]
Slots = dict[PagePhrase, Area]  # where each label's entry may have its baselines


def find_forms(layout: Layout) -> list[SigningPlace]:
    labels = {one: entry for one in layout.phrases if len(one.text) < 40 and (entry := _entry(one))}
    if not any(entry is _Entry.SIGNATURE for entry in labels.values()):
        return []
    labels = {one: entry for one, entry in labels.items() if not _ends_a_phrase(layout, one)}
    filled = {one: entry for one, entry in labels.items() if entry is not _Entry.PARTY or _has_entry(layout, one)}
    columns = _groups(layout, filled, _is_below)
    level = sorted((one for one in labels if not any(one in own for own in columns)), key=lambda one: one.x0)
    rows = _groups(layout, {one: labels[one] for one in level}, lambda one, before: abs(one.y - before.y) < 4)
    places = []
    for column in columns:
        first, *_, last = column
        others = (one for one in filled if first.y - 30 < one.y < last.y + 30 and _is_in_a_column(one, filled))
        right = min((one.x0 - 4 for one in others if one.x0 > first.x1 + 30), default=math.inf)
        places += [_place(layout, column, slots) for slots in _column_slots(layout, column, right)]
    for row in rows:
        first, *_, last = row
        others = (one for one in labels if abs(one.y - last.y) < 4 and one.x0 > last.x1)
        right = min((one.x0 - 4 for one in others), default=last.x0 + 1.3 * USUAL_LINE)
        places += [_place(layout, row, slots) for slots in _row_slots(layout, row, right)]
    return places


def _entry(label: PagePhrase) -> _Entry | None:
    text = label.text
    if vocabulary.SIGN_LABEL.fullmatch(text):
        return None if label.size < 7.5 and text == "Signed by:" else _Entry.SIGNATURE
    if _PARTY_LABEL.fullmatch(text):
        return _Entry.PARTY
    if vocabulary.NAME_LABEL.fullmatch(text):
        return _Entry.PARTY if "name" in text.lower() and vocabulary.names_party(text) else _Entry.NAME
    if vocabulary.OTHER_LABEL.fullmatch(text):
        return _Entry.DATE if text.lower().lstrip("([").startswith("date") else _Entry.OTHER
    return None


def _ends_a_phrase(layout: Layout, label: PagePhrase) -> bool:
    """As in "Witness signature:"."""
    before = layout.left_of(label.x0, label.y)
    return before is not None and label.x0 - before.x1 < 0.6 * label.size and before.text[-1].isalpha()


def _has_entry(layout: Layout, label: PagePhrase) -> bool:
    """Or else "Company" is the party's role, or the end of its name."""
    return bool(_entries_beside(layout, label, label.x0 + USUAL_LINE) or _line_over(layout, label))


def _is_in_a_column(label: PagePhrase, labels: Labels) -> bool:
    return any(_is_below(label, one) or _is_below(one, label) for one in labels)


def _is_below(label: PagePhrase, above: PagePhrase) -> bool:
    shifts = (label.x0 - above.x0, label.x1 - above.x1, (label.x0 + label.x1 - above.x0 - above.x1) / 2)
    return 6 < label.y - above.y < _FURTHEST_LABEL and min(map(abs, shifts)) < 4


def _groups(layout: Layout, labels: Labels, follows: Callable[[PagePhrase, PagePhrase], bool]) -> list[Labels]:
    """Those with a signature and a name or a date. A label that repeats begins the next party's."""
    groups: list[Labels] = []
    for label, entry in labels.items():
        own = next((group for group in reversed(groups) if follows(label, next(reversed(group)))), None)
        signing = [one for one in own or () if labels[one] is _Entry.SIGNATURE]
        if own and entry is _Entry.SIGNATURE and [one.text.lower().strip(":") for one in signing] == ["signed by"]:
            own[signing[0]] = _Entry.NAME if label.text != signing[0].text else entry
        elif own and signing and label.text.lower().strip(":") == "signed by" and label.text != signing[0].text:
            entry = _Entry.NAME
        if (
            own is None
            or _has_party_between(layout, next(reversed(own)), label)
            or (entry is not _Entry.OTHER and entry in own.values())
        ):
            groups.append(own := {})
        own[label] = entry
    whole = [one for one in groups if _Entry.SIGNATURE in one.values() and {_Entry.NAME, _Entry.DATE} & {*one.values()}]
    if layout.is_scan:
        copies = (_completed(one, whole) for one in groups if _Entry.SIGNATURE not in one.values() and len(one) > 1)
        return whole + list(filter(None, copies))
    return whole


def _completed(labels: Labels, models: list[Labels]) -> Labels | None:
    """A signature often spoils the label beside it. Another party's labels show where that stood."""
    first, *_, last = labels
    for model in models:
        signing = next(one for one in model if model[one] is _Entry.SIGNATURE)
        start, *rest = (one for one in model if one is not signing)
        across, down = first.x0 - start.x0, first.y - start.y
        is_alike = [model[one] for one in (start, *rest)] == list(labels.values())
        if is_alike and abs(rest[-1].y + down - last.y) + abs(rest[-1].x0 + across - last.x0) < 8:
            lost = replace(signing, span=None, x0=signing.x0 + across, x1=signing.x1 + across, y=signing.y + down)
            own = iter(labels)
            return {lost if one is signing else next(own): entry for one, entry in model.items()}
    return None


def _has_party_between(layout: Layout, above: PagePhrase, label: PagePhrase) -> bool:
    """A heading in the labels' own column, and no entry: a title stands right by its label."""
    margin = 6 if above.text.endswith(":") and _entries_beside(layout, above, above.x1 + USUAL_LINE) else 17
    between = layout.starting_in(Area(above.x0 - 25, above.y + margin, above.x0 + 3, label.y - margin))
    return any(vocabulary.names_party(one.text) for one in between)


def _line_over(layout: Layout, label: PagePhrase) -> PagePhrase | None:
    over = (one for one in layout.lines if 3 < label.y - one.y < CAPTION_DROP and one.shares_column(label.x0, label.x1))
    return max(over, key=lambda one: one.y, default=None)


def _entries_beside(layout: Layout, label: PagePhrase, right: float) -> list[PagePhrase]:
    level = (one for one in (*layout.phrases, *layout.lines) if abs(one.y - label.y) < 8)
    return sorted((one for one in level if label.x1 - 3 < one.x0 < right - 20), key=lambda one: one.x0)


def _column_slots(layout: Layout, labels: Labels, right: float) -> Iterator[Slots]:
    """One set for each party that the labels serve."""
    first, *_, last = labels
    over = layout.within(first.x0, right, first.y - _ROOM_TO_SIGN, first.y - 7)
    headings = (
        one.y + 4 for one in over if vocabulary.names_party(one.text) or (one.style & Style.BOLD and one.size > 7.5)
    )
    tops = [max([first.y - _ROOM_TO_SIGN, *headings]), *(one.y + 4 for one in labels)]
    feet = [*(one.y - 7 for one in labels), last.y + _ROOM_TO_SIGN][1:]
    beside = sum(bool(_entries_beside(layout, one, min(right, one.x1 + USUAL_LINE))) for one in labels)
    drop = _drop_to_entries(layout, labels)
    if 2 * beside >= len(labels) or (not drop and (beside or first.text.endswith(":"))):
        sides = _party_columns(layout, labels, right)
        if len(sides) == 2 and labels[first] is _Entry.SIGNATURE and first.text.lower().startswith("by:"):
            return  # the usual block, which has too many variants to be read as a form
        for x0, x1 in pairwise(sides):
            yield {
                one: Area(max(x0, one.x1), max(top, one.y - 26), x1, foot)
                if labels[one] is _Entry.SIGNATURE
                else Area(max(x0, one.x1), max(top, one.y - 11), x1, min(foot, one.y + 14))
                for one, top, foot in zip(labels, tops, feet, strict=False)
            }
        return
    lines = [_line_over(layout, one) for one in labels]
    x0 = min(one.x0 for one in (*labels, *filter(None, lines))) - 4
    x1 = min(right, x0 + 1.4 * USUAL_LINE)
    has_line_under = any(3 < one.y - last.y < _ROOM_TO_SIGN and one.shares_column(x0, last.x1) for one in layout.lines)
    if drop < 0 or (not drop and lines[0] and (all(lines) or not has_line_under)):
        yield {one: Area(x0, top, x1, one.y - 5) for one, top in zip(labels, tops, strict=False)}
    elif drop or has_line_under:
        yield {one: Area(x0, one.y + 4, x1, foot) for one, foot in zip(labels, feet, strict=True)}


def _drop_to_entries(layout: Layout, labels: Labels) -> float:
    """From a label to its name or date: negative if that is over it, and 0 if there is none."""
    drops = [
        one.y - label.y
        for label, entry in labels.items()
        for one in layout.within(label.x0, label.x1 + 20, label.y - 24, label.y + 24)
        if abs(one.y - label.y) > 6
        and not vocabulary.is_sentence(one.text)
        and (
            (entry is _Entry.NAME and vocabulary.person_in(one.text)) or (entry is _Entry.DATE and find_dates(one.text))
        )
    ]
    return min(drops, key=abs, default=0)


def _party_columns(layout: Layout, labels: Labels, right: float) -> list[float]:
    """Their sides. Several show in the names, or in the headings over them."""
    first, x0 = next(iter(labels)), max(one.x1 for one in labels)
    rows = [
        [one for one in _entries_beside(layout, label, right) if one.text and not vocabulary.is_label(one.text)]
        for label in labels
        if labels[label] in (_Entry.NAME, _Entry.PARTY)
    ]
    over = [one for one in layout.within(x0, right, first.y - 60, first.y - 7) if one.x0 > x0]
    rows += [sorted((its for its in over if abs(its.y - one.y) < 7), key=lambda its: its.x0) for one in over]
    for row in rows:
        are_named = all(vocabulary.person_in(one.text) for one in row) or all(
            vocabulary.names_party(one.text) for one in row
        )
        if len(row) > 1 and are_named and all(b.x0 - a.x0 > 90 for a, b in pairwise(row)):
            starts = [one.x0 - max(min(0.3 * (one.x0 - before.x1), 25), 4) for before, one in pairwise(row)]
            return [0, *starts, min(right, starts[-1] + 1.3 * USUAL_LINE)]
    starts = [one.x0 for label in labels for one in _entries_beside(layout, label, x0 + USUAL_LINE)[:1]]
    return [0, min(right, min(starts, default=x0) + 1.2 * USUAL_LINE)]


def _row_slots(layout: Layout, labels: Labels, right: float) -> Iterator[Slots]:
    """One set, or one for each row of a table under these headings."""
    if _Entry.NAME not in labels.values() and any(one.text.lower() == "by:" for one in labels):
        return  # the usual block, with its date beside it
    y = next(iter(labels)).y
    ends = [*(one.x0 - 4 for one in labels), right][1:]
    lines = [_line_over(layout, one) for one in labels]
    if sum(bool(_entries_beside(layout, one, end + 10)) for one, end in zip(labels, ends, strict=True)) > 1:
        yield {
            one: Area(one.x1, y - (26 if labels[one] is _Entry.SIGNATURE else 11), end, y + 8)
            for one, end in zip(labels, ends, strict=True)
        }
        return
    starts = [one.x0 - min(max(0.4 * (one.x0 - before.x1), 4), 12) for before, one in pairwise(labels)]
    sides = dict(zip(labels, pairwise([next(iter(labels)).x0 - 30, *starts, right]), strict=True))
    drop = _drop_to_entries(layout, labels)
    if drop < 0 or len(set(filter(None, lines))) == len(labels):
        sides |= {
            one: (line.x0 - 4, line.x1)
            for one, line in zip(labels, lines, strict=True)
            if lines.count(line) == 1 and line
        }
        yield {one: Area(x0, y - _ROOM_TO_SIGN, x1, y - 5) for one, (x0, x1) in sides.items()}
        return
    names = next((sides[one] for one in labels if labels[one] is _Entry.NAME), None)
    for top, foot in pairwise(_row_edges(layout, names, y) if names else ()):
        yield {one: Area(x0, top, x1, foot) for one, (x0, x1) in sides.items()}


def _row_edges(layout: Layout, names: tuple[float, float], top: float) -> list[float]:
    """Each row has a signer, whose name may wrap."""
    cells: list[list[PagePhrase]] = []
    for one in layout.starting_in(Area(names[0], top + 6, names[1], math.inf)):
        if one.y > (cells[-1][-1].y if cells else top) + _TALLEST_ROW:
            break
        if cells and one.y - cells[-1][-1].y < 1.45 * one.size:
            cells[-1].append(one)
        elif len(one.text.split()) <= 5:
            cells.append([one])
    cells = [cell for cell in cells if vocabulary.person_in(" ".join(one.text for one in cell))]
    if not cells:
        return []
    is_centred = cells[0][0].y - top > 2.1 * cells[0][0].size
    levels = [(cell[0].y + cell[-1].y) / 2 if is_centred else cell[0].y for cell in cells]
    lead = levels[0] - top - 9  # every row is set as the first is
    pitch = levels[1] - levels[0] if len(cells) > 1 else _ROOM_TO_SIGN + 9
    return [*(level - lead for level in levels), levels[-1] - lead + pitch]


def _place(layout: Layout, labels: Labels, slots: Slots) -> SigningPlace:
    own = {entry: label for label, entry in labels.items()}
    entries = {
        entry: [
            one
            for one in layout.starting_in(slots[label])
            if one not in labels and not vocabulary.STAMP.match(one.text)
        ]
        for entry, label in own.items()
    }
    label = own[_Entry.SIGNATURE]
    slot = slots[label]
    written = max(entries[_Entry.SIGNATURE], key=lambda one: one.size, default=None)
    is_level = slot.y0 < label.y < slot.y1
    y = written.y if written else label.y if is_level else slot.y1 - 6
    is_shared = is_level and slot.x0 > label.x1  # the labels are another column's too
    areas = [*slots.values(), *(Area(one.x0, one.y, one.x1, one.y) for one in labels if not is_shared)]
    x0, y0, x1, y1 = zip(*areas, strict=True)
    top = min([y, *(one.y for one in labels), *(one.y for its in entries.values() for one in its)])
    form = Form(Area(min(x0), min(y0), max(x1), max(y1)), slot, top, entries.get(_Entry.NAME), entries.get(_Entry.DATE))
    party = entries.get(_Entry.PARTY)
    return SigningPlace(form.area.x0, slot.x0, slot.x1, y, [label], party=as_one(party) if party else None, form=form)


def as_one(lines: list[PagePhrase]) -> PagePhrase:
    """An entry that wraps."""
    return replace(lines[0], text=" ".join(one.text for one in lines))
