"""Which paragraph each paragraph stands under."""

from lexdesk.core.outline import SectionKind
from lexdesk.sections.numbering import DIVISIONS, Count
from lexdesk.sections.paragraphs import PART_HEADS, Paragraph
from lexdesk.sections.sequences import INDENT_STEP, link_sequences
from lexdesk.sections.text_shape import ending

_OUTSIDE_CLAUSES = (SectionKind.TITLE, SectionKind.CONTENTS, SectionKind.SIGNATURE, SectionKind.AUDIT)
_DEEPEST = 12


def nest(written: list[Paragraph]) -> None:
    paragraphs = link_sequences(written)
    part: Paragraph | None = None
    exhibit: Paragraph | None = None
    path: list[Paragraph] = []  # from the outermost open clause down to the last paragraph
    for position, paragraph in enumerate(paragraphs):
        following = paragraphs[position + 1] if position + 1 < len(paragraphs) else None
        if paragraph.kind in PART_HEADS:
            if paragraph.kind is SectionKind.EXHIBIT:
                exhibit = paragraph
            elif exhibit in paragraphs[max(position - 4, 0) : position]:
                paragraph.parent = exhibit
            part, path = paragraph, []
            continue
        if paragraph.count:
            depth = _depth_of_numbered(paragraph, paragraph.count, path)
        elif paragraph.kind in _OUTSIDE_CLAUSES:
            depth = _held_open(path)
        elif paragraph.is_only_heading:
            depth = _depth_of_heading(paragraph, following, path)
        else:
            depth = _depth_of_plain(paragraph, path)
        del path[min(depth, _DEEPEST) :]
        if path and _names(paragraph, path[-1]):
            path[-1].heading, paragraph.heading, paragraph.is_only_heading = paragraph.heading, "", False
        paragraph.parent = path[-1] if path else part
        opens = paragraph.count or paragraph.heading or _leads_in(paragraph, following)
        if opens and paragraph.kind not in _OUTSIDE_CLAUSES:
            path.append(paragraph)
    _drop_idle_headings(paragraphs)


def _drop_idle_headings(paragraphs: list[Paragraph]) -> None:
    """Demotes headings with nothing under them, which are names or entries in a list."""
    parents = {paragraph.parent for paragraph in paragraphs}
    for paragraph in paragraphs:
        if paragraph.is_only_heading and paragraph not in parents and (not paragraph.count or paragraph.is_list_item):
            paragraph.heading, paragraph.is_only_heading = "", False


def _names(paragraph: Paragraph, above: Paragraph) -> bool:
    """A heading on the line under a bare "ARTICLE IV" is that article's heading."""
    return paragraph.is_only_heading and not paragraph.count and above.is_only_heading and not above.heading


def _leads_in(paragraph: Paragraph, following: Paragraph | None) -> bool:
    if not following or not following.count or following.follows or paragraph.kind is SectionKind.PREAMBLE:
        return False
    return ending(paragraph.text) != "." and following.is_list_item and len(paragraph.text) > 20


def _held_open(path: list[Paragraph]) -> int:
    """The depth down to which clauses must stay open, because their numbering goes on later."""
    return next((depth for depth in range(len(path), 0, -1) if path[depth - 1].is_continued), 0)


def _depth_of_numbered(paragraph: Paragraph, count: Count, path: list[Paragraph]) -> int:
    if paragraph.follows and paragraph.follows in path:
        depth = path.index(paragraph.follows)
        return depth - (depth > 0 and _outgrows(count, path[depth], path[depth - 1]))
    held = _held_open(path)
    counts = [(depth, item.count) for depth, item in enumerate(path) if item.count]
    for depth, outer in reversed(counts):
        if count.extends(outer) and (not outer.is_list_item or depth == len(path) - 1):
            return depth + 1
    if count.series in DIVISIONS:
        larger = DIVISIONS[: DIVISIONS.index(count.series)]
        return max([held, *(depth + 1 for depth, outer in counts if outer.series in larger)])
    if path and path[-1].kind is SectionKind.PREAMBLE and paragraph.kind is not SectionKind.PREAMBLE:
        return held
    for depth, outer in reversed(counts):
        alike = depth >= held and outer.series == count.series and not _opens_list_under(paragraph, path[depth])
        introduced = count.is_first and depth < len(path) - 1 and ending(path[-1].text) == ":"
        if alike and count.is_first and not path[-1].count:
            return len(path)
        if alike and not introduced:
            return depth
    depth = len(path)
    if not paragraph.is_list_item:
        while depth > held and _is_outranked(path[depth - 1], paragraph):
            depth -= 1
    return depth


def _outgrows(count: Count, earlier: Paragraph, outer: Paragraph) -> bool:
    """Whether a number has left its parent: 5.1 follows 4.9 even without a "5.", but is not under "4."."""
    if not (earlier.count and outer.count and count.is_first) or outer.is_continued:
        return False
    return earlier.count.extends(outer.count) and not count.extends(outer.count)


def _opens_list_under(paragraph: Paragraph, outer: Paragraph) -> bool:
    first = paragraph.count is not None and paragraph.count.is_first
    return first and paragraph.first.indent > outer.first.indent + INDENT_STEP and not outer.first.is_centred


def _is_outranked(item: Paragraph, section: Paragraph) -> bool:
    """Whether a section that follows no other ends `item`, rather than standing under it."""
    if not item.count:
        return not item.is_only_heading or (section.is_only_heading and _look(item) == _look(section))
    if section.count and len(section.count.path) > 1:
        return (item.is_list_item and not item.is_only_heading) or len(item.count.path) >= len(section.count.path)
    if item.count.series in DIVISIONS or item.is_only_heading or ending(item.text) == ":":
        return False
    return section.first.is_centred or section.first.indent < item.first.indent + INDENT_STEP


def _look(heading: Paragraph) -> tuple[bool, bool, int, int]:
    row = heading.first.row
    return heading.first.is_centred, heading.heading.isupper(), row.opening_style, round(row.size)


def _prominence(heading: Paragraph) -> tuple[int, bool, bool, bool, bool]:
    centred, capitals, style, size = _look(heading)
    return size, centred, heading.is_only_heading, capitals, bool(style)


def _depth_of_heading(heading: Paragraph, following: Paragraph | None, path: list[Paragraph]) -> int:
    if path and _names(heading, path[-1]):
        return len(path)
    held = _held_open(path)
    if following and following.follows in path and not following.is_list_item:
        # It heads a group of clauses whose numbering runs on from the last group.
        outer = path[: path.index(following.follows)]
        if not any(item.count for item in outer) and any(_look(heading)[:3]):
            held = 0
    for depth in range(held, len(path)):
        item = path[depth]
        outranks = item.kind is SectionKind.PREAMBLE or not item.heading or _prominence(item) <= _prominence(heading)
        ends_clauses = _prominence(item)[:2] < _prominence(heading)[:2] or any(_look(heading)[:2])
        if outranks and (not item.count or ends_clauses):
            return depth
    return _depth_of_plain(heading, path)


def _depth_of_plain(paragraph: Paragraph, path: list[Paragraph]) -> int:
    held, depth = _held_open(path), len(path)
    if paragraph.heading:  # the next of a row of definitions or run-in headings
        peers = (d for d in range(held, depth) if _has_run_in_heading(path[d]))
        depth = next((d for d in peers if path[d].defines == paragraph.defines), depth)
    while depth > held and _ends(paragraph, path[depth - 1], is_outermost=depth == 1):
        depth -= 1
    return depth


def _has_run_in_heading(paragraph: Paragraph) -> bool:
    return bool(paragraph.heading) and not paragraph.count and not paragraph.is_only_heading


def _ends(paragraph: Paragraph, item: Paragraph, is_outermost: bool) -> bool:
    """Whether an unnumbered paragraph comes after the end of `item`, and is not a continuation of it."""
    if item.kind is SectionKind.PREAMBLE and (item.count or paragraph.kind is not SectionKind.PREAMBLE):
        return True
    if item.is_only_heading:
        return False
    if not item.count:
        return bool(paragraph.heading) or not item.heading or item.parent is not None
    if ending(item.text) == ":" or not item.is_list_item or (is_outermost and item.heading):
        return False
    outdented = paragraph.first.indent < item.first.indent - INDENT_STEP
    return outdented or (not item.heading and paragraph.first.indent < item.first.indent + INDENT_STEP)
