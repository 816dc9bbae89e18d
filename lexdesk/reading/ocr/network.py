"""The built-in driver: Tesseract's English network, run by ONNX Runtime and spelt out with the words of contracts."""

import math
from functools import cache
from itertools import pairwise

import numpy as np

from lexdesk.core.onnx_models import model
from lexdesk.reading.ocr.ink import PALE_BELOW, Grey, Numbers
from lexdesk.reading.ocr.spelling import Chances, best_spelling, is_well_formed
from lexdesk.reading.ocr.tesseract import TESSDATA
from lexdesk.reading.ocr.words import ScanLine, ScanWord

NETWORK, ALPHABET = TESSDATA / "eng.onnx", TESSDATA / "eng.alphabet"
_STEP = 3  # pixels of the picture to each output
_SURE = 0.9
_PAPER = 215  # anything paler, such as a watermark, is white


def read_with_network(pictures: list[Grey]) -> list[ScanLine]:
    return [_read(picture) for picture in pictures]


@cache
def _alphabet() -> list[str]:
    return [*ALPHABET.read_text(encoding="utf-8"), ""]


def _read(picture: Grey) -> ScanLine:
    darkest = picture.min(axis=0)
    inked = np.flatnonzero(darkest < PALE_BELOW)
    if not len(inked):
        return []
    black = np.float32(np.sort(darkest[inked])[len(inked) // 2])
    levels = ((picture - black) * (2 / (_PAPER - black)) - 1).clip(-1, 1)
    chances: Chances = model(NETWORK)(line=levels[None, None])[:, 0]
    alphabet, best = _alphabet(), chances.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    peaks = np.maximum.reduceat(chances.max(axis=1), starts)
    written = best[starts] < len(alphabet) - 1
    starts, peaks = starts[written], peaks[written].tolist()
    text = "".join([alphabet[code] for code in best[starts].tolist()])
    spaces = [-1, *(index for index, character in enumerate(text) if character == " "), len(text)]
    steps = [*starts.tolist(), len(best), 0]  # index -1 is the start of the line
    cuts = [0, *(_gap_at(inked, steps[at], picture.shape[1]) for at in spaces[1:-1]), picture.shape[1]]
    words = []
    for (before, after), (left, right) in zip(pairwise(spaces), pairwise(cuts), strict=True):
        spelt, own = text[before + 1 : after], inked[inked.searchsorted(left) : inked.searchsorted(right)]
        if spelt and (len(own) or spelt.isalnum()):
            chance = min(peaks[before + 1 : after])
            if chance < _SURE or not is_well_formed(spelt):
                spelt, chance = best_spelling(chances[steps[before] : steps[after]], alphabet)
            confidence = max(97 + 35 * math.log(chance), 0)  # on Tesseract's scale
            x0, x1 = (int(own[0]), int(own[-1]) + 1) if len(own) else (_STEP * steps[before], _STEP * steps[after])
            words.append(ScanWord(spelt, x0, x1, confidence))
    return [word for word in words if word.text]


def _gap_at(inked: Numbers, step: int, width: int) -> int:
    """Where the word after a space starts. The network places a space only roughly, so the ink decides."""
    ends, starts = np.append(inked[:-1], width), np.append(inked[1:], width)
    distance = np.maximum(np.maximum(ends - _STEP * step, _STEP * step - starts), 0)
    return int(starts[(np.minimum(starts - ends, 10) - 0.7 * distance).argmax()])
