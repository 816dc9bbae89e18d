"""From an analysis to its prose."""

import re

import numpy as np

from lexdesk.core.analysis import Analysis
from lexdesk.teaching.features import Texts
from lexdesk.teaching.prose import PIECE, PLACE, Prose
from lexdesk.text.quotes import are_legible, quote_spans, quoted_together
from lexdesk.text.sentences import split_sentences

_JOINT = re.compile(r"(?<=[;:]) | (?=\((?:[a-hA-H\d]|[ivx]{1,4})\) \w)|(?<=,) (?=provided|except|unless|but )")
_SHORTEST_LIMB = 25  # characters


def prepare(analysis: Analysis) -> Prose:
    document, outline = analysis.document, analysis.outline
    sentences = split_sentences(document, outline)
    legible = iter(are_legible(document, sentences))
    contexts: dict[str, int] = {}
    texts, rows, places = [], [], []
    for quote, run in enumerate(quoted_together(sentences)):
        places += [(quote, run[0].section, *span) for span in quote_spans(run, outline)]
        for sentence in run:
            context = contexts.setdefault(sentence.context, len(contexts))
            pieces = _pieces(sentence.text)
            texts += pieces
            rows += [(sentence.spans[0].start, sentence.spans[-1].end, context, quote, next(legible))] * len(pieces)
    table = np.array(rows, PIECE)
    table["context"] += len(texts)
    is_whole = bool(sentences) and not document.is_foreign and not document.is_partly_read
    return Prose(Texts.of([*texts, *contexts]), table, np.array(places, PLACE), is_whole)


def _pieces(sentence: str) -> list[str]:
    """The sentence, and each limb of a long one, in which a few telling words would otherwise drown."""
    limbs, start = [], 0
    for joint in _JOINT.finditer(sentence):
        if joint.start() - start >= _SHORTEST_LIMB <= len(sentence) - joint.end():
            limbs.append(sentence[start : joint.start()])
            start = joint.end()
    return [sentence, *limbs, sentence[start:]] if limbs else [sentence]
