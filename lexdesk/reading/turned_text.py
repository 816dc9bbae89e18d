"""Lines that stand on end or upside down: clauses are read, and stamps up a margin left out."""

from lexdesk.core.document import Page
from lexdesk.reading.lexicon import is_known
from lexdesk.reading.page_text import Run

_MARGIN = 0.12
_WORDS_OF_PROSE = 7
_BLOCK = 1 << 20  # beyond any that the page's own text has


def in_margin(x0: float, x1: float, page: Page) -> bool:
    return x0 < _MARGIN * page.width or x1 > (1 - _MARGIN) * page.width


def is_prose(lines: list[Run]) -> bool:
    texts = (word.text for line in lines for word in line)
    return (
        sum((text.islower() or text.isupper()) and is_known(text.strip(",.;").lower()) for text in texts)
        >= _WORDS_OF_PROSE
    )


def without_stamps(lines: list[Run], page: Page) -> list[Run]:
    return lines if is_prose(lines) else [line for line in lines if not in_margin(line[0].x0, line[0].x1, page)]


def with_turned(lines: list[Run], turned: list[Run]) -> list[Run]:
    """They follow the last upright line that begins above their foot, so a page's footer stays last."""
    if not turned:
        return lines
    foot = max(word.y1 for line in turned for word in line)
    at = max((index + 1 for index, line in enumerate(lines) if line[0].y0 < foot), default=0)
    return [*lines[:at], *([word._replace(block=_BLOCK) for word in line] for line in turned), *lines[at:]]
