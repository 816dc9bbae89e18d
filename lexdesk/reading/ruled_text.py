"""Underlined and struck-out text, found from the thin rules that a page draws."""

from itertools import pairwise

from lexdesk.core.document import Style
from lexdesk.reading.page_content import Cut, PageContent, Shape, Stretch, StretchIndex, lightness
from lexdesk.reading.page_text import Area

_THICKEST_RULE = 2.5


def drawn_rules(shapes: list[Shape], ink: list[Area], tick_boxes: list[Area]) -> list[Area]:
    """Thin shapes, and the four sides of each frame. A tick box and the strokes of a signature are no frames."""
    marks = [(one, 9) for one in ink] + [(one, 3) for one in tick_boxes]
    spaces = _shaded_spaces(shapes)
    rules = []
    for x0, y0, x1, y1, colour, stroked, order in shapes:
        if order in spaces:
            continue
        if min(x1 - x0, y1 - y0) <= _THICKEST_RULE + 1:
            rules.append(Area(x0, y0, x1, y1))
        elif stroked and lightness(colour) < 1 and not any(_is_of(*one, Area(x0, y0, x1, y1)) for one in marks):
            rules += [Area(x0, y0, x1, y0), Area(x0, y1, x1, y1), Area(x0, y0, x0, y1), Area(x1, y0, x1, y1)]
    return rules


def _shaded_spaces(shapes: list[Shape]) -> set[int]:
    """Shading may be painted word by word, and then that of a space is as thin as a border."""
    return {
        one.order
        for before, one in pairwise(shapes)
        if not one.stroked
        and one.x1 - one.x0 < one.y1 - one.y0
        and before.x1 - before.x0 > _THICKEST_RULE + 1
        and (before.colour, before.y0, before.y1) == (one.colour, one.y0, one.y1)
        and abs(before.x1 - one.x0) < 0.1
    }


def _is_of(mark: Area, slack: float, shape: Area) -> bool:
    return mark.x0 - slack < shape.x0 and shape.x1 < mark.x1 + slack and mark.y0 < (shape.y0 + shape.y1) / 2 < mark.y1


def apply_rules(content: PageContent, stretches: list[Stretch]) -> bool:
    """Marks underlined words and empties struck ones, in place. Says whether anything was struck."""
    rules = [
        shape
        for shape in content.shapes
        if shape.y1 - shape.y0 <= _THICKEST_RULE < shape.x1 - shape.x0 and lightness(shape.colour) < 0.85
    ]
    if not rules:
        return False
    index = StretchIndex(stretches)
    struck = False
    for rule in rules:
        y = (rule.y0 + rule.y1) / 2
        near = [stretch for stretch in index.between(y - 8, y + 16) if stretch.x0 < rule.x1 and rule.x0 < stretch.x1]
        crossed = [stretch for stretch in near if 0.15 < (stretch.baseline - y) / stretch.size < 0.55]
        above = [stretch for stretch in near if -0.05 < (y - stretch.baseline) / stretch.size < 0.33]
        if _fits(rule, crossed, 0.75):
            for stretch in crossed:
                removed = content.cut(stretch, Cut(rule.x0, rule.x1, ""))
                struck = struck or any(map(str.isalnum, removed))
        elif _fits(rule, above, 0.7):
            for stretch in above:
                _underline(stretch, rule)
    return struck


def _fits(rule: Shape, stretches: list[Stretch], share: float) -> bool:
    """A rule that marks text is about as long as the text. A table's border or a line to sign on is longer."""
    covered = sum(min(rule.x1, stretch.x1) - max(rule.x0, stretch.x0) for stretch in stretches)
    return covered >= share * (rule.x1 - rule.x0)


def _underline(stretch: Stretch, rule: Shape) -> None:
    stretch.words = [
        word._replace(style=word.style | Style.UNDERLINE) if rule.x0 <= (word.x0 + word.x1) / 2 <= rule.x1 else word
        for word in stretch.words
    ]
