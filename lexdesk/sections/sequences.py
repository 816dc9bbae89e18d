"""Which list each numbered paragraph belongs to: whether "(i)" is a letter or a numeral, and what it follows."""

from itertools import dropwhile

from lexdesk.sections.numbering import Count, opening_number
from lexdesk.sections.paragraphs import PART_HEADS, Paragraph
from lexdesk.sections.text_shape import has_verb

_LOOK_AHEAD = 12  # numbered paragraphs
_MOST_OPEN = 12
_LONGEST_SKIP = 3
_HIGHEST_LONE = 26
INDENT_STEP = 0.8  # ems that count as a change of indent


def link_sequences(written: list[Paragraph]) -> list[Paragraph]:
    """Returns the paragraphs, and among them the first items that are run in: the (a) of "8.2 Fees. (a) The"."""
    paragraphs = [each for paragraph in written for each in (paragraph, _run_in_item(paragraph)) if each]
    marked = [p for p in paragraphs if p.number or p.defines or p.kind in PART_HEADS]
    open_items: list[Paragraph] = []
    for position, paragraph in enumerate(marked):
        if not paragraph.number:
            _close_lists(open_items, paragraph)
            continue
        ahead = marked[position + 1 : position + 1 + _LOOK_AHEAD]
        count, *others = paragraph.number.counts
        if others:
            count = max(count, *others, key=lambda count: _support(paragraph, count, open_items, ahead))
        earlier = _predecessor(paragraph, count, open_items)
        if _is_stray(paragraph, count, earlier, ahead):
            paragraph.mark(paragraph.kind)
            continue
        paragraph.count, paragraph.label = count, paragraph.number.printed
        if earlier:
            paragraph.follows, earlier.is_continued = earlier, True
            del open_items[open_items.index(earlier) :]
        open_items.append(paragraph)
        if len(open_items) > _MOST_OPEN:
            del open_items[_MOST_OPEN // 2]
    return [paragraph for paragraph in paragraphs if paragraph.spans or paragraph.is_continued]


def _run_in_item(paragraph: Paragraph) -> Paragraph | None:
    if not (paragraph.number or paragraph.heading) or paragraph.defines or not paragraph.is_plain:
        return None
    rest = paragraph.wording.removeprefix(paragraph.heading).lstrip(" .:-–—")
    number = opening_number(rest[:20])
    if number and number.printed.endswith(")") and any(count.is_first for count in number.counts):
        return Paragraph(paragraph.lines, (), rest, number)
    return None


def _close_lists(open_items: list[Paragraph], paragraph: Paragraph) -> None:
    """An exhibit ends every list. A definition ends those that began in the definition before it."""
    if not paragraph.defines:
        open_items.clear()
        return
    last = next((depth for depth, item in enumerate(open_items) if item.count is None), len(open_items))
    open_items[last:] = dropwhile(lambda item: item.count is None or item.is_list_item, open_items[last:])
    open_items.append(paragraph)


def _predecessor(paragraph: Paragraph, count: Count, open_items: list[Paragraph]) -> Paragraph | None:
    """The open item that this one comes next after; of several, the one that is indented alike."""
    options = []
    for depth, item in enumerate(reversed(open_items)):
        if item.count is None:
            continue
        if (count.is_first and count.extends(item.count)) or (count.is_bullet and not item.count.is_bullet):
            break
        step = count.step_from(item.count)
        if step is not None and step <= _LONGEST_SKIP and (step or not count.is_first):
            shifted = abs(item.first.indent - paragraph.first.indent) > INDENT_STEP
            options.append((abs(step - 1) + shifted / 2, depth, item))
    return min(options, key=lambda option: option[:2])[2] if options else None


def _support(paragraph: Paragraph, count: Count, open_items: list[Paragraph], ahead: list[Paragraph]) -> float:
    earlier = _predecessor(paragraph, count, open_items)
    if earlier and earlier.count and count.step_from(earlier.count) == 1:
        indented = paragraph.first.indent > earlier.first.indent + INDENT_STEP
        before = 0.8 if indented else 2.0
    else:
        before = 1.0 if count.is_first else 0.5 if earlier else -count.path[-1] / 100
    return before + 1.5 * _is_followed(count, ahead)


def _is_followed(count: Count, ahead: list[Paragraph]) -> bool:
    for paragraph in ahead:
        for later in paragraph.number.counts if paragraph.number else ():
            if later.extends(count) or later.step_from(count) == 1:
                return True
            if later == count:
                return False
    return False


def _is_stray(paragraph: Paragraph, count: Count, earlier: Paragraph | None, ahead: list[Paragraph]) -> bool:
    """A street number, a quantity, a person's initial or a cross-reference, which belongs to no list."""
    bare = paragraph.number is not None and paragraph.number.is_bare
    if (bare or count.series in ("article", "section")) and paragraph.wording[:1].islower():
        return True
    cites = count.series in ("article", "section") and paragraph.wording.startswith(("(", "OF "))
    is_slight = not (count.is_first or paragraph.is_prose or has_verb(paragraph.text))
    is_doubtful = bare or cites or count.path[-1] > _HIGHEST_LONE or (is_slight and count.series in ("A.", "I.", "1."))
    return is_doubtful and not earlier and not _is_followed(count, ahead)
