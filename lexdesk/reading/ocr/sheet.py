"""A page's picture made ready for OCR, with the marks on it that are not letters."""

from dataclasses import dataclass

import numpy as np

from lexdesk.reading.ocr.dark_cells import LETTERS_IN_HEADINGS
from lexdesk.reading.ocr.ink import (
    INK_BELOW,
    PALE_BELOW,
    WHITE,
    Blobs,
    Grey,
    Mask,
    PixelArea,
    find_blobs,
    find_print,
    joined,
    letter_sized,
    row_runs,
)
from lexdesk.reading.ocr.rings import find_buttons
from lexdesk.reading.ocr.squares import Square, find_squares

_DOTS_IN_A_LINE = 10


@dataclass(frozen=True, slots=True)
class ScannedSheet:
    grey: Grey
    tall: float
    blobs: Blobs
    rules: list[PixelArea]  # underlines, blanks to fill in and borders
    struck: list[PixelArea]
    blacked_out: list[PixelArea]
    borders: list[PixelArea]  # every long rule, level or upright
    tick_boxes: list[Square]
    loops: tuple[PixelArea, ...] = ()  # around chosen words


def prepare_sheet(grey: Grey, tall: float) -> ScannedSheet:
    """Wipes struck-out words, black boxes, tick boxes, rules and specks off `grey`: OCR makes letters of them."""
    blacked_out = _clear_solid_boxes(grey, tall)
    tick_boxes = find_squares(grey, tall)
    for box, is_ticked in tick_boxes:
        grey[box.pixels(*[round(0.2 * tall) if is_ticked else 2] * 2)] = WHITE
    ink = grey < INK_BELOW
    rules = _find_rules(ink, tall)
    struck = _strikes(ink, rules, tall)
    rules = [rule for rule in rules if rule not in struck]
    borders = _find_borders(grey, tall)
    for strike in struck:
        grey[_short_of_insertion(strike, rules, tall).pixels(1, round(0.7 * tall))] = WHITE
    rules = [rule for rule in rules if _wipe_rule(grey, ink, rule, tall)]
    for side in _sides_of_boxes(borders, tall):
        if np.quantile(grey[side.pixels()].min(axis=1), 0.8) < PALE_BELOW - 10:  # not the grain of shading
            grey[side.pixels(1, 1)] = WHITE
    blobs = find_print(grey, tall)
    if buttons := find_buttons(grey, blobs, tall):
        for button, _ in buttons:
            grey[button.pixels(2, 2)] = WHITE
        tick_boxes, blobs = tick_boxes + buttons, find_print(grey, tall)
    is_dot, dotted = _dotted_lines(blobs, tall)
    for dot in blobs[is_dot].areas():
        grey[dot.pixels(1, 1)] = WHITE
    blobs, borders = blobs[~is_dot], borders + dotted
    specks = _specks(blobs, tall, grey.shape)
    for speck in blobs[specks].areas():
        if not _is_of_pale_print(grey, speck, tall):
            grey[speck.pixels(1, 1)] = WHITE
    return ScannedSheet(grey, tall, blobs[~specks], rules, struck, blacked_out, borders, tick_boxes)


def _clear_solid_boxes(grey: Grey, tall: float) -> list[PixelArea]:
    """A black box with white lettering is turned to its negative. One without is a redaction."""
    step = max(round(tall / 8), 1)
    blobs = find_blobs(grey[::step, ::step])
    width, height = blobs.width * step, blobs.height * step
    boxy = (blobs.ink > 0.7 * blobs.width * blobs.height) & (height > 0.9 * tall) & (width > 2 * tall)
    redactions = []
    for area in blobs[boxy & (height < 20 * tall)].areas():
        box = PixelArea(*(step * edge for edge in area))
        inner = grey[box.pixels(-2 * step, -2 * step)]
        if not inner.size:
            continue
        if (inner >= INK_BELOW).mean() < 0.02 and len(_light_letters(inner, tall)) < LETTERS_IN_HEADINGS:
            grey[box.pixels(step, step)] = WHITE
            if min(box.x0, box.y0, grey.shape[1] - box.x1, grey.shape[0] - box.y1) > tall:  # not the scanner's lid
                redactions.append(box)
        elif box.y1 - box.y0 > 1.4 * tall:
            _turn_to_negative(grey, box, step)
    return redactions


def _light_letters(grey: Grey, tall: float) -> Blobs:
    return letter_sized(find_blobs(WHITE - grey), tall)


def _turn_to_negative(grey: Grey, box: PixelArea, step: int) -> None:
    inner = grey[box.pixels(-2 * step, -2 * step)]
    negative = WHITE - inner + np.minimum(inner, int(np.median(inner)))
    grey[box.pixels(step, step)] = WHITE
    inner[:] = negative


def _find_rules(ink: Mask, tall: float) -> list[PixelArea]:
    runs = row_runs(ink[:-1] | ink[1:])  # a thin rule steps from row to row
    lines = joined(runs[runs.width >= 1.3 * tall])
    thin = lines[lines.ink < (0.3 * tall + 1) * lines.width]
    return [PixelArea(x0, y0 + 1, x1, max(y1, y0 + 2)) for x0, y0, x1, y1 in thin.areas()]


def _find_borders(grey: Grey, tall: float) -> list[PixelArea]:
    """At half scale, and pale ones too."""
    rows = np.minimum(grey[:-1:2], grey[1::2])
    ink = np.minimum(rows[:, :-1:2], rows[:, 1::2]) < PALE_BELOW + 20
    found = []
    for mask, shortest in ((ink, 1.6 * tall), (ink.T, 0.85 * tall)):
        runs = row_runs(mask[:-1] | mask[1:])
        lines = joined(runs[runs.width >= shortest])
        found.append(lines[lines.ink < (0.25 * tall + 2) * lines.width].areas())
    level, upright = found
    return [PixelArea(*(2 * at for at in area)) for area in (*level, *((y0, x0, y1, x1) for x0, y0, x1, y1 in upright))]


def _sides_of_boxes(borders: list[PixelArea], tall: float) -> list[PixelArea]:
    """Upright borders between two level ones. Beside a word, they would be read as a letter of it."""
    level = [one for one in borders if one.x1 - one.x0 > max(one.y1 - one.y0, 3 * tall)]

    def meets(side: PixelArea, y: int) -> bool:
        return any(one.x0 - 4 < side.x1 and side.x0 < one.x1 + 4 and one.y0 - 6 < y < one.y1 + 6 for one in level)

    upright = (one for one in borders if one.x1 - one.x0 < 0.5 * tall < one.y1 - one.y0)
    return [side for side in upright if meets(side, side.y0) and meets(side, side.y1)]


def _strikes(ink: Mask, rules: list[PixelArea], tall: float) -> list[PixelArea]:
    """The crossbars of "fifty" run together too, so a short stroke counts only on a page that has a long one."""
    strikes = [rule for rule in rules if _crosses_letters(ink, rule, tall)]
    return strikes if any(strike.x1 - strike.x0 > 3.5 * tall for strike in strikes) else []


def _short_of_insertion(strike: PixelArea, rules: list[PixelArea], tall: float) -> PixelArea:
    """Ends a strike-through where an insertion's underline begins, as it can seem to run into the first letter."""
    starts = (rule.x0 for rule in rules if 0 < rule.y0 - strike.y1 < 0.7 * tall and 0 < strike.x1 - rule.x0 < tall)
    return strike._replace(x1=next(starts, strike.x1 + 1) - 1)


def _crosses_letters(ink: Mask, rule: PixelArea, tall: float) -> bool:
    reach = round(tall)
    if rule.y0 < reach or rule.y1 + reach > len(ink):
        return False
    columns = ink[:, rule.x0 : rule.x1]
    above, below = columns[rule.y0 - reach : rule.y0][::-1], columns[rule.y1 : rule.y1 + reach]
    rise, drop = (int(np.argmin(side.mean(axis=1) > 0.1)) for side in (above, below))
    if not (0.12 * tall <= rise <= 0.8 * tall and 0.12 * tall <= drop <= 0.5 * tall):
        return False
    if min(len(row_runs(side[1:2])) for side in (above, below)) < 1.3 * (rule.x1 - rule.x0) / tall:
        return False  # the flourish of a signature crosses fewer strokes than print has
    # A scanner's streak runs on past the words, and letters that merely touch leave no bare line between them.
    lettered = np.flatnonzero(above[1] | below[1])
    bare = 1 - len(lettered) / (rule.x1 - rule.x0)
    return bool(bare > 0.2 and np.diff(lettered, prepend=0, append=rule.x1 - rule.x0).max() < 3 * tall)


def _wipe_rule(grey: Grey, ink: Mask, rule: PixelArea, tall: float) -> bool:
    """Spares descenders. False for what may be only the serifs or arches of letters that run together."""
    columns = ink[:, rule.x0 : rule.x1]
    above, below = columns[max(rule.y0 - round(0.45 * tall), 0) : rule.y0], columns[rule.y1 + 1 : rule.y1 + 3]
    if not (above.size and below.size) or below.mean() > 0.15:
        return False
    clearest = min(above[-3:], key=np.mean)
    stands_clear = clearest.mean() < 0.17
    spared = below.any(axis=0) | (clearest if stands_clear else above[:-1].any(axis=0))
    gaps = row_runs(np.atleast_2d(~spared))
    wiped = gaps[gaps.width > (0 if stands_clear else 0.8 * tall)]
    for x0, _, x1, _ in wiped.areas():
        grey[PixelArea(rule.x0 + x0, rule.y0, rule.x0 + x1, rule.y1 + 1).pixels(0, 1)] = WHITE
    return len(wiped) > 0 or rule.x1 - rule.x0 > 4 * tall


def _dotted_lines(blobs: Blobs, tall: float) -> tuple[Mask, list[PixelArea]]:
    """Leaders and lines to write on: which blobs are their dots, and where they run."""
    small = np.flatnonzero((blobs.height < 0.3 * tall) & (blobs.width < 0.6 * tall) & (blobs.ink > 2))
    is_dot = np.zeros(len(blobs), bool)
    if len(small) < _DOTS_IN_A_LINE:
        return is_dot, []
    dots = blobs[small]
    level = np.convolve(np.bincount(dots.y1, minlength=3), np.ones(3), "same")
    lanes = np.cumsum(level < _DOTS_IN_A_LINE / 2)[dots.y1]
    order = np.lexsort((dots.x0, lanes))
    dots = dots[order]
    is_apart = (np.diff(lanes[order]) != 0) | (np.diff(dots.x0) > 1.3 * tall) | (np.abs(np.diff(dots.y1)) > 2)
    chains = np.cumsum(np.append(0, is_apart))
    are_lines = np.bincount(chains) >= _DOTS_IN_A_LINE
    is_dot[small[order]] = are_lines[chains]
    return is_dot, dots.merged(chains)[are_lines].areas()


def _is_of_pale_print(grey: Grey, speck: PixelArea, tall: float) -> bool:
    """Only bits of a small grey letter are as dark as ink."""
    around = grey[speck.pixels(round(0.5 * tall), round(0.3 * tall))]
    return bool(
        0.1 * around.size < np.count_nonzero((around < PALE_BELOW + 20) & (around >= INK_BELOW)) < 0.4 * around.size
    )


def _specks(blobs: Blobs, tall: float, shape: tuple[int, ...]) -> Mask:
    """Small blobs too far from any letter to be its dot, its punctuation or a broken-off piece of it."""
    cell = max(round(tall / 4), 1)
    near_letters = np.zeros([length // cell + 1 for length in shape], dtype=bool)
    for x0, y0, x1, y1 in letter_sized(blobs, tall).areas():
        near_letters[max(y0 // cell - 1, 0) : y1 // cell + 2, max(x0 // cell - 5, 0) : x1 // cell + 6] = True
    small = np.maximum(blobs.width, blobs.height) < 0.35 * tall
    lone: Mask = small & ~near_letters[(blobs.y0 + blobs.y1) // (2 * cell), (blobs.x0 + blobs.x1) // (2 * cell)]
    return lone
