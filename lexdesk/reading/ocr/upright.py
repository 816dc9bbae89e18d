"""Which way up a scan is, how skewed and how large its print, all from its ink and without OCR."""

import numpy as np
from numpy.typing import NDArray

from lexdesk.reading.ocr.ink import Blobs

_MOST_SKEW = 12.0
_LEAST_SKEW = 0.15
_SMALLEST_PRINT = 6  # pixels; anything lower is pieces of a rule
_LETTERS_TO_JUDGE = 25
_UPRIGHT_HEAD_START = 1.1


def likely_letters(blobs: Blobs) -> Blobs:
    """For a page drawn at about 150 dots an inch, whichever way up."""
    shorter, longer = np.minimum(blobs.width, blobs.height), np.maximum(blobs.width, blobs.height)
    return blobs[(longer >= 5) & (shorter <= 50) & (longer <= 150) & (blobs.ink >= 8)]


def likely_rotations(letters: Blobs) -> list[float]:
    """Four clockwise turns that would level the page, the likeliest first: letters line up best at their feet."""
    if len(letters) < _LETTERS_TO_JUDGE:
        return [0.0, 90.0, 270.0, 180.0]
    level = _share_side_by_side(letters)
    # Capitals line up as well at the top as at the foot, and typewritten letters in columns as well as in rows.
    weights = {0: _UPRIGHT_HEAD_START * level, 90: 1 - level, 180: level, 270: 1 - level}
    letters = _sample(letters, 1500)
    across, down = (letters.x0 + letters.x1) / 2, (letters.y0 + letters.y1) / 2
    feet = {0: (across, letters.y1), 90: (-down, letters.x1), 180: (-across, -letters.y0), 270: (down, -letters.x0)}
    found = []
    for turn, (x, y) in feet.items():
        rough, _ = _best_angle(x, y, np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.4), 4)
        skew, alignment = _best_angle(x, y, rough + np.arange(-0.4, 0.41, 0.04), 1.5)
        found.append((alignment * weights[turn], turn + (round(skew, 2) if abs(skew) >= _LEAST_SKEW else 0.0)))
    return [rotation for _, rotation in sorted(found, reverse=True)]


def _sample(letters: Blobs, most: int) -> Blobs:
    return letters[np.arange(0, len(letters), 1 + len(letters) // most)]


def _share_side_by_side(letters: Blobs) -> float:
    """How often a letter's nearest neighbour stands beside it, not above or below."""
    beside = 0
    chosen = _sample(letters, 100).areas()
    for x0, y0, x1, y1 in chosen:
        across = np.maximum(letters.x0 - x1, x0 - letters.x1)
        down = np.maximum(letters.y0 - y1, y0 - letters.y1)
        nearest = np.maximum(across, down).argpartition(1)[1]  # the nearest of all is the letter itself
        beside += across[nearest] > down[nearest]
    return (beside + 1) / (len(chosen) + 2)


def _best_angle(
    x: NDArray[np.float64], y: NDArray[np.intp], degrees: NDArray[np.float64], tolerance: float
) -> tuple[float, float]:
    """The turn that puts the most pairs of points level with each other, and a count of those pairs."""
    angles = np.radians(degrees)[:, None]
    levels = (x * np.sin(angles) + y * np.cos(angles)) * (3 / tolerance)
    bins = (levels - levels.min()).astype(np.intp)
    scores = []
    for row in bins:
        counts = np.bincount(row)
        near = np.convolve(counts, np.ones(3))
        scores.append(float(near @ near) - 3 * len(row))
    best = np.flatnonzero(np.array(scores) >= max(scores) - 0.005 * abs(max(scores)))
    return float(np.median(degrees[best])), max(scores)


def tall_letter_height(letters: Blobs, rotation: float) -> float:
    heights = letters.width if round(rotation / 90) % 2 else letters.height
    usual = np.quantile(heights, 0.72, weights=np.sqrt(letters.ink), method="inverted_cdf")
    return max(float(usual), _SMALLEST_PRINT)
