"""The built-in driver: Tesseract's English network, run by ONNX Runtime and spelt out with the words of contracts."""

import math
import re
from functools import cache
from itertools import pairwise

import numpy as np
from PIL import Image

from lexdesk.core.onnx_models import model
from lexdesk.reading.ocr.ctc_decoder import Probabilities, best_spelling, is_well_formed
from lexdesk.reading.ocr.ink import PALE_BELOW, Grey, Numbers
from lexdesk.reading.ocr.tesseract import TESSDATA
from lexdesk.reading.ocr.words import ScanLine, ScanWord

NETWORK, ALPHABET = TESSDATA / "eng.onnx", TESSDATA / "eng.alphabet"
_STEP = 3  # pixels of the picture to each output
_SURE, _SURE_NUMBER = 0.9, 93  # a probability, and a confidence
_CLOSER_BY = (3, 1)  # rows above and below
_PAPER = 215  # anything paler, such as a watermark, is white


def read_with_network(pictures: list[Grey]) -> list[ScanLine]:
    return [_with_second_look(_read(picture), picture) for picture in pictures]


@cache
def _alphabet() -> list[str]:
    return [*ALPHABET.read_text(encoding="utf-8"), ""]


def _with_second_look(line: ScanLine, picture: Grey) -> ScanLine:
    """A number can't be checked against the word list, so a doubtful one is read again, larger, and the surer kept."""
    height, width = picture.shape
    zoom = height / (height - sum(_CLOSER_BY))
    for word in line:
        if word.confidence < _SURE_NUMBER and re.search(r"[\d§]", word.text):
            left = min(other.x0 for other in line if other.x1 > word.x0 - height or other is word)
            right = max(other.x1 for other in line if other.x0 < word.x1 + height or other is word)
            box = (max(left - 2, 0), _CLOSER_BY[0], min(right + 2, width), height - _CLOSER_BY[1])
            size = (max(round((box[2] - box[0]) * zoom), 2 * _STEP), height)
            for again in _read(np.asarray(Image.fromarray(picture).crop(box).resize(size))):
                offset = abs(box[0] + again.x0 / zoom - word.x0) + abs(box[0] + again.x1 / zoom - word.x1)
                if offset < 5 and again.confidence > word.confidence:
                    word.text, word.confidence = again.text, again.confidence
    return line


def _read(picture: Grey) -> ScanLine:
    darkest = picture.min(axis=0)
    inked = np.flatnonzero(darkest < PALE_BELOW)
    if not len(inked):
        return []
    black = np.float32(np.sort(darkest[inked])[len(inked) // 2])
    levels = ((picture - black) * (2 / (_PAPER - black)) - 1).clip(-1, 1)
    probabilities: Probabilities = model(NETWORK)(line=levels[None, None])[:, 0]
    alphabet, best = _alphabet(), probabilities.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    peaks = np.maximum.reduceat(probabilities.max(axis=1), starts)
    written = best[starts] < len(alphabet) - 1
    starts, peaks = starts[written], peaks[written].tolist()
    text = "".join([alphabet[code] for code in best[starts].tolist()])
    spaces = [-1, *(index for index, character in enumerate(text) if character == " "), len(text)]
    steps = [*starts.tolist(), len(best), 0]  # index -1 is the start of the line
    cuts = [0, *_word_starts(inked, _STEP * starts[spaces[1:-1]], picture.shape[1]), picture.shape[1]]
    words = []
    for (before, after), (left, right) in zip(pairwise(spaces), pairwise(cuts), strict=True):
        spelt, own = text[before + 1 : after], inked[inked.searchsorted(left) : inked.searchsorted(right)]
        if spelt and (len(own) or spelt.isalnum()):
            probability = min(peaks[before + 1 : after])
            if probability < _SURE or not is_well_formed(spelt):
                spelt, probability = best_spelling(probabilities[steps[before] : steps[after]], alphabet)
            confidence = max(97 + 35 * math.log(probability), 0)  # on Tesseract's scale
            x0, x1 = (int(own[0]), int(own[-1]) + 1) if len(own) else (_STEP * steps[before], _STEP * steps[after])
            words.append(ScanWord(spelt, x0, x1, confidence))
    return [word for word in words if word.text]


def _word_starts(inked: Numbers, spaces: Numbers, width: int) -> list[int]:
    """The network places a space only roughly, so the widest gap in the ink near it decides."""
    ends, starts = np.append(inked[:-1], width), np.append(inked[1:], width)
    distances = np.maximum(ends - spaces[:, None], spaces[:, None] - starts).clip(0)
    found: list[int] = starts[(np.minimum(starts - ends, 10) - 0.7 * distances).argmax(axis=1)].tolist()
    return found
