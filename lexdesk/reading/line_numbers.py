"""Numbers down the margin of a pleading or a draft, which would otherwise start every line."""

from itertools import pairwise

from lexdesk.reading.lines import rows_of
from lexdesk.reading.page_text import Run, Word


def without_line_numbers(pages: list[list[Run]]) -> list[list[Run]]:
    """A page with too few lines to tell by itself follows the others."""
    numbers = [_margin_numbers(runs) for runs in pages]
    edges = [
        max(word.x1 for word in found) for found, runs in zip(numbers, pages, strict=True) if _count_lines(found, runs)
    ]
    if not edges:
        return pages
    stripped = []
    for found, runs in zip(numbers, pages, strict=True):
        unwanted = {word for word in found if word.x1 < max(edges) + 3}
        stripped.append([kept for run in runs if (kept := run[1:] if run[0] in unwanted else run)])
    return stripped


def _margin_numbers(runs: list[Run]) -> list[Word]:
    """Bare numbers left of nearly all other text, from the top down. Headers and footers may start further left."""
    numbers = [run[0] for run in runs if len(run[0].text) <= 4 and run[0].text.isdecimal()]
    if not numbers:
        return []
    starts = sorted(run[0].x0 for run in runs if not run[0].text.isdecimal())
    leftmost = min(word.x1 for word in numbers)
    margin = starts[min(len(starts) // 8, 3)] if starts else leftmost + 20
    return sorted((word for word in numbers if word.x1 < min(margin, leftmost + 20)), key=lambda word: word.y0)


def _count_lines(numbers: list[Word], runs: list[Run]) -> bool:
    """Clause and item numbers also count up, but they are unevenly spaced or no sentence runs on past them."""
    if len(numbers) < 4:
        return False
    steps = [int(below.text) - int(word.text) for word, below in pairwise(numbers)]
    step = max(set(steps), key=steps.count)
    if step not in (1, 2, 5, 10) or steps.count(step) < 0.7 * len(steps) or len(numbers) * step < 8:
        return False
    marks = set(numbers)
    rows = [row for row in rows_of(runs) if numbers[0].y0 - 2 <= row[0][0].y0 <= numbers[-1].y0 + 2]
    counted = int(numbers[-1].text) - int(numbers[0].text) + 1
    if len(rows) > 1.25 * counted + 1 and not (len(numbers) >= 20 and _evenly_spaced(numbers)):
        return False
    openings = [
        min((word for run in row for word in run[:2] if word not in marks), key=_left, default=None) for row in rows
    ]
    return sum(word is None or word.text[0].islower() for word in openings) >= 0.2 * len(rows)


def _left(word: Word) -> float:
    return word.x0


def _evenly_spaced(numbers: list[Word]) -> bool:
    gaps = [below.y0 - word.y0 for word, below in pairwise(numbers)]
    return max(gaps) - min(gaps) < 2
